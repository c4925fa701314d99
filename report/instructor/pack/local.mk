report_sources += \
	report/instructor/pack/baselines.c report/instructor/pack/baselines.h \
	report/instructor/pack/files.h report/instructor/pack/files.c \
	report/instructor/pack/hand-out.c \
	report/instructor/pack/pack.h report/instructor/pack/pack.c \
	report/instructor/pack/workshop.c report/instructor/pack/workshop.h

# Writes each lab's estimates.json again, after a change to its exercise or to the model.
.PHONY: estimates
estimates: kit report/gpulab$(EXEEXT)
	@scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && \
	for lab in $(foreach lab,$(LABS),$(call exercises_of,$(lab))); do \
	  rm -f $(srcdir)/labs/$$lab/exercise/estimates.json && \
	  report/gpulab hand-out --lab $$lab -o "$$scratch/$$lab" && \
	  cp "$$scratch/$$lab/estimates.json" $(srcdir)/labs/$$lab/exercise || exit; \
	done
