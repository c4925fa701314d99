# The simulator, and the labs built against it. Their objects go in sim/, beside the real ones.
sim_sources = $(call in_source,common/sim/*/*.c)
sim_headers = $(call in_source,common/sim/include/*.h common/sim/include/*/*.h)
simcc_parts = $(addprefix common/sim/compile/, \
	cache check-ptx.awk flags instrument lacking link vectors-in-llvm.awk vectors-in-ptx.awk \
	with-clang with-nvcc)
EXTRA_DIST += common/sim/compile/simcc $(simcc_parts) $(sim_sources) \
	$(call in_source,common/sim/*/*.h common/sim/include/*/*.h)

simcc_data = $(patsubst common/%,kit/%,$(simcc_parts) $(sim_headers))
simcc = kit/sim/simcc kit/plain-path $(simcc_data)
kit_programs += kit/sim/simcc
kit_data += $(simcc_data)

kit/sim/simcc: common/sim/compile/simcc
	$(AM_V_at)$(copy_into_kit)
kit/sim/%: common/sim/%
	$(AM_V_at)$(copy_into_kit)

AM_V_SIM = $(AM_V_SIM_@AM_V@)
AM_V_SIM_ = $(AM_V_SIM_@AM_DEFAULT_V@)
AM_V_SIM_0 = @echo "  SIM     " $@;

# The library is not watched itself. The flags for floating point keep each operation as it is
# written, and still let a loop over a warp's lanes become vector instructions.
sim/common/sim/%.$(OBJEXT): common/sim/%.c
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_SIM)$(SIM_CXX) -x c -std=c11 -D_GNU_SOURCE -O2 -g1 -fPIE -ftree-vectorize -fopenmp-simd \
		-fpeel-loops -fno-tree-loop-distribute-patterns \
		-fno-strict-aliasing -ffp-contract=off -fno-math-errno -fno-trapping-math \
		-fvisibility=hidden -fcf-protection=none -U_FORTIFY_SOURCE $(WARNINGS) -I$(srcdir)/common \
		-I$(srcdir)/common/sim/include $(dependency_flags) -c -o $@ $<

# One object that shows only CUDA's names, so that a program's globals may have any other.
sim/simulator.$(OBJEXT): $(sim_sources:%.c=sim/%.$(OBJEXT))
	$(AM_V_SIM)$$($(SIM_CXX) -print-prog-name=ld) -r -o $@.joined $^
	$(AM_V_at)$$($(SIM_CXX) -print-prog-name=objcopy) --localize-hidden $@.joined $@ && rm $@.joined

# What make builds uses the compiler that configure chose, whatever the environment says.
sim_compiler = $(firstword $(SIM_COMPILERS))
sim_left_out = $(cuda_left_out) $(needs_cublas) $(needs_hopper) \
	$(if $(filter clang,$(sim_compiler)),$(NEEDS_TOOLKIT))
sim_objects = $(patsubst %,sim/%.$(OBJEXT),$(basename \
	$(filter-out $(sim_left_out),$(call in_source,$(1)))))
sim_includes = -I$(srcdir)/common -I$(srcdir)/kernels

sim/%.$(OBJEXT): %.c config.h common/sim/compile/instrument
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_SIM). $(srcdir)/common/sim/compile/instrument && \
	$(SIM_CXX) -x c -g1 -fPIE $$INSTRUMENT_GCC -fsanitize=undefined -fno-sanitize-recover=undefined \
		-std=c11 -fopenmp $(WARNINGS) -I. -include config.h -I$(srcdir)/common/sim/include \
		$(sim_includes) $(patsubst -I%,-isystem %,$(JANSSON_CFLAGS)) $(recorded_flags) \
		$(dependency_flags) -c -o $@ $<

sim/%.$(OBJEXT): %.cu $(simcc) sim.stamp
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_SIM)GPULAB_SIM_COMPILER=$(sim_compiler) kit/sim/simcc compile $< $@ $(sim_includes) \
		$(dependency_flags)

# For make profile LAB=NAME. Registers are counted for the default card.
sim/optimised/%.$(OBJEXT): %.cu $(simcc) sim.stamp
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_SIM)GPULAB_SIM_COMPILER=$(sim_compiler) kit/sim/simcc compile $< $@ --optimised --ptxas=90 \
		$(sim_includes) $(dependency_flags)

# Changes only when the compiler does, as nvcc.stamp does.
sim.stamp: Makefile
	$(AM_V_at)echo '$(sim_compiler) $(NVCC) $(SIM_NVCC_FLAGS) $(SIM_CLANG)' >$@.new
	$(AM_V_at)if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

kit/sim/libsim.a: sim/simulator.$(OBJEXT)
sim/liblab.a: $(call sim_objects,$(filter %.c,$(common_liblab_a_SOURCES) \
	$(common_libbase_a_SOURCES)))
sim_libraries = kit/sim/libsim.a kit/sim/librunner.a
$(sim_libraries) sim/liblab.a:
	$(AM_V_at)$(MKDIR_P) $(@D) && rm -f $@
	$(AM_V_AR)$(AR) $(ARFLAGS) $@ $^ && $(RANLIB) $@

lab_sims = $(foreach lab,$(LABS),labs/$(lab)/$(lab)-sim)
$(foreach lab,$(all_labs),$(eval labs/$(lab)/$(lab)-sim: \
	$(call sim_objects,labs/$(lab)/*.c kernels/$(lab)/*.cu)))

lab_profiles = $(LABS:%=sim/optimised/%)
$(foreach lab,$(all_labs),$(eval sim/optimised/$(lab): $(call sim_objects,labs/$(lab)/*.c) \
	$(patsubst sim/%,sim/optimised/%,$(call sim_objects,kernels/$(lab)/*.cu))))

# The kernel that measures a peak is left out, since nothing is timed.
sim_programs = $(lab_sims)
$(sim_programs) $(lab_profiles): sim/common/device/instruments.$(OBJEXT) sim/liblab.a kit/sim/libsim.a
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_SIM)kit/sim/simcc link $@ $(filter %.$(OBJEXT),$^) sim/liblab.a \
		$(LDFLAGS) $(JANSSON_LIBS)

.PHONY: sim simcc
if HAVE_SIMULATOR
kit_data += $(sim_libraries)
sim: $(lab_sims)
simcc: $(simcc) kit/sim/libsim.a
else
sim simcc:
	@echo 'This build has no simulator; the summary of ./configure says why.' >&2; exit 1
endif

-include $(wildcard sim/*/*.d sim/*/*/*.d sim/*/*/*/*.d)
CLEANFILES += $(sim_programs) sim.stamp
clean-local:
	rm -rf sim
