# The simulator, and the labs built against it. Their objects go in sim/, beside the real ones.
sim_math_sources = $(call in_source,common/sim/libraries/*.c)
sim_sources = $(filter-out $(sim_math_sources),$(call in_source,common/sim/*/*.c))
sim_headers = $(call in_source,common/sim/include/*.h common/sim/include/*/*.h)
EXTRA_DIST += common/sim/exports.map $(call in_source,common/sim/*/*.[ch] common/sim/include/*/*.h)

kit_sim_headers = $(sim_headers:common/%=kit/%)
kit_data += $(kit_sim_headers)

# What native code includes.
native_headers = $(call in_source,common/sim/formulas/*.h) common/sim/native/interface.h \
	common/sim/native/prelude.h
kit_data += $(native_headers:common/%=kit/%)
kit/sim/%.h: common/sim/%.h
	$(AM_V_at)$(copy_into_kit)

AM_V_SIM = $(AM_V_SIM_@AM_V@)
AM_V_SIM_ = $(AM_V_SIM_@AM_DEFAULT_V@)
AM_V_SIM_0 = @echo "  SIM     " $@;

# The library is not watched itself. The flags for floating point keep each operation as it is
# written, and still let a loop over a warp's lanes become vector instructions. It shows only CUDA's
# names, so that a program's globals may have any other.
sim/own/%.$(OBJEXT): %.c
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_SIM)$(SIM_CXX) -x c -std=c11 -D_GNU_SOURCE -O2 -g1 -fPIC -ftls-model=initial-exec \
		-ftree-vectorize -fopenmp-simd -fpeel-loops -fno-tree-loop-distribute-patterns \
		-fno-strict-aliasing -ffp-contract=off -fno-math-errno -fno-trapping-math \
		-fvisibility=hidden -fno-semantic-interposition -fcf-protection=none -U_FORTIFY_SOURCE \
		$(WARNINGS) -I$(srcdir)/common -I$(srcdir)/common/sim/include $(sim_own_flags) \
		$(dependency_flags) -c -o $@ $<
sim_own_objects = $(patsubst %.c,sim/own/%.$(OBJEXT),$(filter %.c,$(1)))

# It is shared, so that a program and its own shared libraries have one GPU between them.
kit/sim/libgpulab-sim.so: $(call sim_own_objects,$(sim_sources) $(ptx_sources)) common/sim/exports.map
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_SIM)$(SIM_CXX) -shared -pthread -fsanitize=address -Wl,-z,defs -o $@ \
		$(filter %.$(OBJEXT),$^) -Wl,--version-script=$(srcdir)/common/sim/exports.map
kit/sim/libgpulab-sim.so: | $(native_headers:common/%=kit/%)
sim_libraries = kit/sim/libgpulab-sim.so

# cuBLAS and the rest are apart, so that only a program that calls them loads OpenBLAS and FFTW.
$(call sim_own_objects,$(sim_math_sources)): sim_own_flags = $(patsubst -I%,-isystem %,$(SIM_MATH_CFLAGS))
kit/sim/libgpulab-math.so: $(call sim_own_objects,$(sim_math_sources) common/base/arena.c common/base/words.c)
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_SIM)$(SIM_CXX) -shared -pthread -o $@ $^ $(SIM_MATH_LIBS)
if HAVE_SIM_MATH
sim_libraries += kit/sim/libgpulab-math.so
else
sim_lacks_cublas = $(needs_cublas)
endif

# What make builds uses the compiler that configure chose, whatever the environment says.
sim_compiler = $(firstword $(SIM_COMPILERS))
sim_nvcc = GPULAB_SIM_COMPILER=$(sim_compiler) GPULAB_SIM_CACHE=off kit/driver nvcc
sim_tools = kit/driver$(EXEEXT) sim.stamp
sim_left_out = $(filter-out $(needs_hopper),$(cuda_left_out)) $(sim_lacks_cublas) \
	$(if $(filter clang,$(sim_compiler)),$(NEEDS_TOOLKIT) $(needs_hopper))
sim_objects = $(patsubst %,sim/%.$(OBJEXT),$(basename \
	$(filter-out $(sim_left_out),$(call in_source,$(1)))))
sim_includes = -I$(srcdir)/common -I$(srcdir)/kernels

sim/%.$(OBJEXT): %.c config.h $(sim_tools)
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_SIM)$(sim_nvcc) -Xcompiler '-std=c11 $(WARNINGS)' \
		-Xcompiler -fsanitize=undefined,-fno-sanitize-recover=undefined \
		-I. -include config.h -I$(srcdir)/common/sim/include $(sim_includes) \
		$(patsubst -I%,-isystem %,$(JANSSON_CFLAGS)) $(recorded_flags) $(dependency_flags) -c -o $@ $<

sim/%.$(OBJEXT): %.cu $(sim_tools) $(kit_sim_headers)
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_SIM)$(sim_nvcc) $(if $(filter $*.cu,$(needs_hopper)),-arch=sm_90a,-arch=sm_80) \
		$(sim_includes) $(dependency_flags) -c -o $@ $<

# Changes only when the compiler does, as nvcc.stamp does.
sim.stamp: Makefile kit/settings
	$(AM_V_at)echo '$(sim_compiler) $(NVCC) $(SIM_NVCC_FLAGS) $(SIM_CLANG)' >$@.new
	$(AM_V_at)if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

sim/liblab.a: $(call sim_objects,$(filter %.c,$(common_liblab_a_SOURCES) $(base_sources)))
kit/sim/librunner.a sim/liblab.a:
	$(AM_V_at)$(MKDIR_P) $(@D) && rm -f $@
	$(AM_V_AR)$(AR) $(ARFLAGS) $@ $^ && $(RANLIB) $@

all_lab_sims = $(foreach lab,$(all_labs),labs/$(lab)/$(lab)-sim)
lab_sims = $(foreach lab,$(LABS),labs/$(lab)/$(lab)-sim)
$(foreach lab,$(all_labs),$(eval labs/$(lab)/$(lab)-sim: \
	$(call sim_objects,labs/$(lab)/*.c kernels/$(lab)/*.cu)))

# The kernel that measures a peak is left out, since nothing is timed.
sim_programs = $(lab_sims)
$(sort $(sim_programs) $(all_lab_sims)): sim/common/device/instruments.$(OBJEXT) sim/liblab.a $(sim_libraries)
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_SIM)$(sim_nvcc) -o $@ $(filter %.$(OBJEXT),$^) sim/liblab.a \
		-forward-unknown-to-host-compiler $(LDFLAGS) $(JANSSON_LIBS)

.PHONY: sim
if HAVE_SIMULATOR
kit_data += $(sim_libraries) kit/sim/librunner.a
sim: $(lab_sims)
else
sim:
	@echo 'This build has no simulator; the summary of ./configure says why.' >&2; exit 1
endif

-include $(wildcard sim/*/*.d sim/*/*/*.d sim/*/*/*/*.d sim/*/*/*/*/*.d)
CLEANFILES += $(sim_programs) sim.stamp
clean-local:
	rm -rf sim
