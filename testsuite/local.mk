check_PROGRAMS = testsuite/programs/faulty testsuite/programs/missorted testsuite/programs/model \
	testsuite/programs/miscomputed testsuite/programs/product testsuite/programs/race \
	testsuite/programs/siphash testsuite/programs/statistics

testsuite_programs_faulty_SOURCES = testsuite/programs/faulty.c testsuite/programs/faulty.h
faulty_parts = $(call device_objects,testsuite/programs/faulty-kernels.cu common/device/*.cu) \
	common/liblab.a common/libbase.a
testsuite_programs_faulty_DEPENDENCIES = $(faulty_parts)
testsuite_programs_faulty_LDADD = $(faulty_parts) $(LAB_LIBS)

testsuite_programs_product_SOURCES = testsuite/programs/product.c testsuite/programs/product.h
product_parts = $(call device_objects,testsuite/programs/product-kernels.cu common/device/*.cu) \
	common/liblab.a common/libbase.a
testsuite_programs_product_DEPENDENCIES = $(product_parts)
testsuite_programs_product_LDADD = $(product_parts) $(LAB_LIBS)

testsuite_programs_missorted_SOURCES = testsuite/programs/missorted.c labs/sort/problems.c
testsuite_programs_missorted_DEPENDENCIES = $(call lab_parts,none)
testsuite_programs_missorted_LDADD = $(call lab_parts,none) $(LAB_LIBS)

testsuite_programs_miscomputed_SOURCES = testsuite/programs/miscomputed.c labs/matmul/problems.c \
	labs/tensor-matmul/problems.c labs/attention/attention.c labs/attention/softmax.c
testsuite_programs_miscomputed_DEPENDENCIES = $(call lab_parts,none)
testsuite_programs_miscomputed_LDADD = $(call lab_parts,none) $(LAB_LIBS)

testsuite_programs_model_DEPENDENCIES = $(call lab_parts,none)
testsuite_programs_model_LDADD = $(call lab_parts,none) $(LAB_LIBS)

testsuite_programs_race_LDFLAGS = -Wl,--wrap=now_ms
testsuite_programs_race_LDADD = common/liblab.a common/libbase.a $(JANSSON_LIBS)

testsuite_programs_siphash_LDADD = common/libbase.a

testsuite_programs_statistics_LDADD = common/libbase.a $(JANSSON_LIBS)

if HAVE_SANITIZERS
check_PROGRAMS += testsuite/programs/properties
endif
testsuite_programs_properties_SOURCES = testsuite/programs/properties.c \
	$(common_libbase_a_SOURCES) $(common_libtoolchain_a_SOURCES) $(report_sources)
nodist_testsuite_programs_properties_SOURCES = report/gpus/page/assets.c
testsuite_programs_properties_CFLAGS = $(AM_CFLAGS) $(SANITIZER_FLAGS)
testsuite_programs_properties_LDADD = $(JANSSON_LIBS) $(COURSE_LIBS)

if HAVE_SIMULATOR
test_sims = testsuite/programs/faulty-sim testsuite/programs/fitting-sim \
	testsuite/programs/find-gpu-sim testsuite/programs/product-sim \
	testsuite/programs/timed-sim
endif
sim_programs += $(test_sims)
testsuite/programs/faulty-sim: $(call sim_objects,testsuite/programs/faulty*.c*)
testsuite/programs/product-sim: $(call sim_objects,testsuite/programs/product*.c*)
testsuite/programs/fitting-sim: $(call sim_objects,testsuite/programs/fitting.c)
testsuite/programs/timed-sim: $(call sim_objects,testsuite/programs/timed.c)
testsuite/programs/find-gpu-sim: $(call sim_objects,common/exercise/find-gpu.c \
	common/exercise/card.c)

EXTRA_DIST += testsuite/programs/fitting.c testsuite/run-suite $(call in_source,testsuite/*/*.exp testsuite/lib/*.sh \
	testsuite/lib/*.awk testsuite/lib/*.js testsuite/data/* testsuite/conformance/* testsuite/counters/* \
	testsuite/hopper/* \
	$(addprefix testsuite/programs/,*.awk *.cu *.cuh *.h instruction-patterns.c mock-nvml.c run-ptx.c \
	timed.c))

# Automake's own DejaGnu rule passes when runtest is missing, so this one stands in its place.
export REQUIRE_GPU
narrowed_to = $(if $(filter-out $(LABS),$(all_labs)),$(LABS))
run_suite = ONLY_LABS='$(narrowed_to)' HAVE_CUDA=$(if $(all_device_objects),1,0) \
	HAVE_SIMULATOR=$(if $(test_sims),1,0) HAVE_MAN_PAGES=$(if $(man_pages),1,0) \
	$(SHELL) $(srcdir)/testsuite/run-suite '$(or $(RUNTEST),runtest)'
check-local: $(check_PROGRAMS) $(if $(test_sims),$(sim_programs))
	@CHECK_JOBS=$(or $(CHECK_JOBS),$$((($$(nproc) + 10) / 4))) $(run_suite) $(RUNTESTFLAGS)
.PHONY: check-long check-gpu
check-gpu:
	CHECK_GPU=1 $(MAKE) $(AM_MAKEFLAGS) check REQUIRE_GPU=$(or $(REQUIRE_GPU),1) sim_programs=
check-long:
	CHECK_LONG=1 $(MAKE) $(AM_MAKEFLAGS) check
installcheck-local:
	@INSTALLED_BIN='$(DESTDIR)$(bindir)' $(run_suite) installed.exp
CLEANFILES += gpulab.log gpulab.sum
