bin_PROGRAMS = report/gpulab

report_sources = report/commands.h \
	report/collect/command.c report/collect/labs.c report/collect/launcher.c \
	report/collect/local.c report/collect/request.h report/collect/save.c \
	report/collect/slurm.c \
	report/compare/compare.c \
	report/doctor/doctor.c \
	report/export/export.c \
	report/grade/checker.c report/grade/class.c report/grade/class-page.c \
	report/grade/command.c report/grade/confine.c report/grade/examine.c \
	report/grade/feedback.c report/grade/findings.c report/grade/grade.h \
	report/grade/gradebook.c report/grade/launcher.c report/grade/marks.c \
	report/grade/sources.c report/grade/submissions.c report/grade/workshop.c \
	report/render/assets.h report/render/bars.c report/render/command.c \
	report/render/curves.c report/render/findings.c report/render/labs.c \
	report/render/oddities.c report/render/page.c report/render/page.h \
	report/render/palette.c report/render/plot.c report/render/plot.h report/render/runs.c \
	report/render/scoreboard.c report/render/tables.c report/render/traces.c \
	report/results/cell.c report/results/cell.h report/results/devices.c \
	report/results/devices.h report/results/fields.c report/results/fields.h \
	report/results/files.c report/results/files.h report/results/lookup.c \
	report/results/measurement.c report/results/measurement.h report/results/reader.c \
	report/results/reader.h report/results/run.c report/results/run.h report/results/study.c \
	report/results/study.h report/results/words.c report/results/words.h \
	report/support/escape.c report/support/escape.h report/support/output.c \
	report/support/output.h report/support/pool.c report/support/pool.h \
	report/support/places.c report/support/places.h report/support/process.c report/support/process.h

report_gpulab_SOURCES = report/main.c $(report_sources)
nodist_report_gpulab_SOURCES = report/render/assets.c
report_gpulab_LDADD = common/libbase.a $(JANSSON_LIBS)

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = report/completion/gpulab

referencedir = $(pkgdatadir)/reference
dist_reference_DATA = report/reference/h100.json report/reference/h200.json

from_bin = $(shell realpath -m --relative-to='$(bindir)' '$(pkglibdir)' '$(referencedir)')
AM_CPPFLAGS += -I$(srcdir)/report -DKIT_FROM_BIN='"$(word 1,$(from_bin))"' \
	-DREFERENCE_FROM_BIN='"$(word 2,$(from_bin))"'

$(filter %/places.$(OBJEXT),$(report_gpulab_OBJECTS)): Makefile

report_assets = $(call in_source,report/render/assets/*.css report/render/assets/*.gp)
report/render/assets.c: build-aux/embed $(report_assets)
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed $(report_assets:%=$(srcdir)/%) >$@.new
	$(AM_V_at)mv $@.new $@
EXTRA_DIST += build-aux/embed $(report_assets)
CLEANFILES += report/render/assets.c

# gpulab looks for the labs beside itself, under the names that they are installed by.
lab_links = $(LABS:%=report/gpulab-%)
all-local: $(lab_links)
$(lab_links): report/gpulab-%: | %
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_GEN)rm -f $@ && $(LN_S) ../labs/$*/$*$(EXEEXT) $@
CLEANFILES += $(lab_links)

# `report` is also a directory. The page is made even if a lab fails, and then make fails too.
# LAUNCHER goes by the environment, so that its quotes arrive as they were typed.
.PHONY: report
export LAUNCHER
report: $(if $(RESULTS),report/gpulab$(EXEEXT),all)
	@$(if $(RESULTS),report/gpulab report -o report.html $(RESULTS), \
	file=$$(report/gpulab collect --launcher "$$LAUNCHER" -o results/); status=$$?; \
	test -n "$$file" && echo "Saved $$file." && \
	report/gpulab report --reference='$(srcdir)/report/reference' -o report.html $$file && \
	exit $$status)
CLEANFILES += report.html
