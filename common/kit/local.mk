# kit/ holds all that is needed to build someone's .cu file. It is laid out as it is installed, and
# its scripts find the rest beside themselves, so the same ones serve in both places.
kit_programs = kit/run kit/find-gpu$(EXEEXT)
kit_data = kit/settings

kit/%: common/kit/%
	$(AM_V_at)$(MKDIR_P) $(@D) && cp -f $< $@

noinst_PROGRAMS += kit/find-gpu
kit_find_gpu_SOURCES = common/kit/find-gpu.c
kit_find_gpu_DEPENDENCIES = $(call lab_parts,none)
kit_find_gpu_LDADD = $(call lab_parts,none) $(LAB_LIBS)

.PHONY: kit run
kit: $(kit_programs) $(kit_data)
all-local: kit
EXTRA_DIST += common/kit/run
CLEANFILES += $(filter-out kit/settings,$(kit_programs) $(kit_data))

# FILE goes by the environment, so that any name arrives as it was typed.
export FILE SIM
run: kit
	@kit/run "$$FILE" $(ARGS)
