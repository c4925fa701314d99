# What the lab in labs/NAME/ links with.
lab_parts = $(call device_objects,kernels/$(1)/*.cu common/device/*.cu) \
	common/liblab.a common/libbase.a
LAB_LIBS = $(JANSSON_LIBS) $(CUDA_LIBS)

# LABS='scan sort' narrows make, make report, make check and make bench to those labs.
all_labs =
LABS = $(all_labs)
EXTRA_PROGRAMS =

# A lab's further exercise is labs/LAB-WORD/exercise, and --lab takes its name too.
exercises_of = $(1) $(patsubst labs/%/exercise,%,$(call in_source,labs/$(1)-*/exercise))

# The kernels that include a header which only the toolkit has. Where the simulator compiles with
# clang, their variants are skipped.
NEEDS_TOOLKIT =
include labs/vector-add/local.mk
include labs/nstream/local.mk
include labs/streams/local.mk
include labs/clock/local.mk
include labs/async-reduce/local.mk
include labs/transpose/local.mk
include labs/convolution/local.mk
include labs/histogram/local.mk
include labs/scan/local.mk
include labs/sort/local.mk
include labs/matmul/local.mk
include labs/tensor-matmul/local.mk
include labs/attention/local.mk

unknown_labs = $(filter-out $(all_labs),$(LABS))
$(if $(unknown_labs),$(error There is no lab called $(unknown_labs). The labs are $(all_labs)))

lab_programs = $(foreach lab,$(LABS),labs/$(lab)/$(lab)$(EXEEXT))
all-local: $(lab_programs)
CLEANFILES += $(EXTRA_PROGRAMS)

# `make nstream` builds that lab alone.
.PHONY: $(foreach lab,$(all_labs),$(call exercises_of,$(lab)))
$(foreach lab,$(all_labs),$(eval $(call exercises_of,$(lab)): labs/$(lab)/$(lab)$(EXEEXT)))

.PHONY: install-labs
install-exec-local: install-labs
install-labs: $(lab_programs)
	$(MKDIR_P) '$(DESTDIR)$(bindir)'
	for lab in $(LABS); do \
	  $(INSTALL_PROGRAM_ENV) $(INSTALL_PROGRAM) labs/$$lab/$$lab$(EXEEXT) \
	    '$(DESTDIR)$(bindir)'/gpulab-$$lab$(EXEEXT) || exit; \
	done
uninstall_files += $(all_labs:%='$(DESTDIR)$(bindir)/gpulab-%$(EXEEXT)')
