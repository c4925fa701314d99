# Every .cu file in kernels/NAME/ is linked into the lab NAME, so a new one needs no line here.
EXTRA_DIST += $(call in_source,kernels/*.h kernels/*.cuh kernels/*/*.cu kernels/*/*.cuh)

# The files that call cuBLAS, which a toolkit may lack.
needs_cublas := $(patsubst $(srcdir)/%,%,$(shell grep -l -F '"cublas.cuh"' $(srcdir)/kernels/*/*.cu))

# The files with Hopper's own instructions. They are built for it alone.
needs_hopper := $(call in_source,kernels/*/hopper-*.cu)
$(needs_hopper:.cu=.$(OBJEXT)): cuda_flags = $(filter-out -gencode arch=%,$(CUDA_FLAGS)) \
	-gencode arch=compute_90a,code=sm_90a
cuda_flags = $(CUDA_FLAGS)

if HAVE_CUDA
# The files that include a header which this toolkit lacks. Their variants are skipped.
cuda_left_out := $(if $(CUDA_MISSING_HEADER),$(patsubst $(srcdir)/%,%, \
	$(shell grep -l -F '<$(CUDA_MISSING_HEADER)>' $(srcdir)/kernels/*/*.cu))) \
	$(if $(CUBLAS_LIBS),,$(needs_cublas)) $(if $(findstring sm_90,$(CUDA_FLAGS)),,$(needs_hopper))
device_objects = $(patsubst %.cu,%.$(OBJEXT),$(filter-out $(cuda_left_out),$(call in_source,$(1))))
endif

NVCC_WARNINGS = -Xcompiler -Wall,-Wextra
if WERROR
NVCC_WARNINGS += -Werror all-warnings -Xcompiler -Werror
endif

if AMDEP
dependency_flags = -MMD -MP -MF $(@:.$(OBJEXT)=.d) -MT $@
endif
all_device_objects = $(call device_objects,kernels/*/*.cu common/*/*.cu testsuite/*/*.cu)
-include $(all_device_objects:.$(OBJEXT)=.d)

AM_V_NVCC = $(AM_V_NVCC_@AM_V@)
AM_V_NVCC_ = $(AM_V_NVCC_@AM_DEFAULT_V@)
AM_V_NVCC_0 = @echo "  NVCC    " $@;

# CFLAGS stay out: most of gcc's flags are fatal to nvcc.
SUFFIXES = .cu
.cu.$(OBJEXT):
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_NVCC)$(NVCC) $(cuda_flags) $(NVCC_WARNINGS) -I$(srcdir)/common -I$(srcdir)/kernels \
		$(NVCCFLAGS) $(dependency_flags) -c -o $@ $<

# Changes only when the command does, so that configuring again rebuilds just when it must.
nvcc.stamp: Makefile
	$(AM_V_at)echo '$(NVCC) $(CUDA_FLAGS) $(NVCCFLAGS)' >$@.new
	$(AM_V_at)if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi
$(all_device_objects): nvcc.stamp

CLEANFILES += nvcc.stamp $(all_device_objects) $(all_device_objects:.$(OBJEXT)=.d)
