# The judge and the runner, and the exercises. Only the driver links those together.
exercise_sources = \
	common/exercise/card.c common/exercise/card.h \
	common/exercise/channel.c common/exercise/channel.h \
	common/exercise/exercise.h \
	common/exercise/parts.h

judge_sources = \
	common/exercise/judge/attempt.c common/exercise/judge/attempt.h \
	common/exercise/judge/checking.c common/exercise/judge/checking.h \
	common/exercise/judge/child.c common/exercise/judge/child.h \
	common/exercise/judge/conduct.c common/exercise/judge/conduct.h \
	common/exercise/judge/definition.c common/exercise/judge/definition.h \
	common/exercise/judge/estimating.c common/exercise/judge/estimating.h \
	common/exercise/judge/judge.c common/exercise/judge/judge.h \
	common/exercise/judge/machine.c common/exercise/judge/machine.h \
	common/exercise/judge/main.c \
	common/exercise/judge/options.c common/exercise/judge/options.h \
	common/exercise/judge/own_cases.c common/exercise/judge/own_cases.h \
	common/exercise/judge/plan.c common/exercise/judge/plan.h \
	common/exercise/judge/ranges.c common/exercise/judge/ranges.h \
	common/exercise/judge/secret.c common/exercise/judge/secret.h \
	common/exercise/judge/series.c common/exercise/judge/series.h \
	common/exercise/judge/speeds.c common/exercise/judge/speeds.h \
	common/exercise/judge/timing.c common/exercise/judge/timing.h \
	common/exercise/judge/verdict.c common/exercise/judge/verdict.h

runner_sources = \
	common/exercise/runner/arrays.c common/exercise/runner/arrays.h \
	common/exercise/runner/main.c \
	common/exercise/runner/rehearsal.c common/exercise/runner/rehearsal.h \
	common/exercise/runner/replies.c common/exercise/runner/replies.h

noinst_LIBRARIES += kit/libjudge.a kit/librunner.a
kit_libjudge_a_SOURCES = $(judge_sources) $(exercise_sources) $(problem_sources) $(base_sources)
kit_librunner_a_SOURCES = $(runner_sources) $(exercise_sources) $(device_sources) \
	$(problem_sources) $(base_sources)
kit/sim/librunner.a: $(call sim_objects,$(filter %.c,$(kit_librunner_a_SOURCES)))

noinst_PROGRAMS += kit/find-gpu
kit_find_gpu_SOURCES = common/exercise/find-gpu.c common/exercise/card.c
kit_find_gpu_DEPENDENCIES = $(call lab_parts,none)
kit_find_gpu_LDADD = $(call lab_parts,none) $(LAB_LIBS)

# What problem.c is compiled with. exercise.h finds the model one folder up, as it does here.
exercise_includes = exercise.h parts.h judge/part.c runner/part.c
kit_data += kit/libjudge.a kit/librunner.a $(exercise_includes:%=kit/include/%) kit/problem/model.h
$(exercise_includes:%=kit/include/%): kit/include/%: common/exercise/%
	$(AM_V_at)$(copy_into_kit)
kit/problem/model.h: common/problem/model.h
	$(AM_V_at)$(copy_into_kit)
kit/instruments.o: common/device/instruments.$(OBJEXT)
	$(AM_V_at)$(copy_into_kit)
kit/sim/instruments.o: sim/common/device/instruments.$(OBJEXT)
	$(AM_V_at)$(copy_into_kit)
if HAVE_CUDA
kit_data += kit/instruments.o
endif
if HAVE_SIMULATOR
kit_data += kit/sim/instruments.o
endif

# What gpulab new starts from.
template_files = $(call in_source,common/exercise/template/*)
kit_data += $(template_files:common/exercise/%=kit/%)
kit/template/%: common/exercise/template/%
	$(AM_V_at)$(copy_into_kit)
EXTRA_DIST += common/exercise/judge/part.c common/exercise/runner/part.c $(template_files)

# Relative where the sources are, so that a copy of the tree has its own labs.
.PHONY: link-labs
kit: link-labs
link-labs:
	@case '$(srcdir)' in /*) labs='$(srcdir)/labs' ;; *) labs='../$(srcdir)/labs' ;; esac; \
	test "$$(readlink kit/labs)" = "$$labs" || \
	  { $(MKDIR_P) kit && rm -rf kit/labs && $(LN_S) "$$labs" kit/labs; }
CLEANFILES += kit/labs
DISTCLEANFILES += $(wildcard labs/*/Makefile labs/*/exercise/Makefile)

# Students get only what is listed as theirs, so that a draft of a solution cannot slip out.
in_exercises = $(call in_source,$(addprefix labs/*/exercise/,$(1)))
student_files = $(call in_exercises,problem.c exercise.cu frame.cu *.h *.cuh goals.json \
	estimates.json)
instructor_files = $(call in_exercises,solution.cu obvious.cu answers.md audit.json)
gallery_files = $(call in_source,labs/gallery/*.cu labs/gallery/slow/*.cu labs/gallery/hopper/*.cu*)
EXTRA_DIST += common/exercise/lab.mk $(student_files) $(instructor_files)

.PHONY: dist-student install-exercises install-instructor
dist-student:
	$(MAKE) $(AM_MAKEFLAGS) dist distdir=$(PACKAGE)-$(VERSION)-student instructor_files=

install_exercise_files = for file in $(1); do \
	  $(MKDIR_P) '$(DESTDIR)$(pkglibdir)'/$$(dirname $$file) && \
	  $(INSTALL) -m $(2) $(srcdir)/$$file '$(DESTDIR)$(pkglibdir)'/$$file || exit; \
	done
install-data-local: install-exercises
install-exercises:
	$(call install_exercise_files,$(student_files) $(gallery_files),644)
install-instructor: install
	@test -n '$(instructor_files)' || { echo "The students' tarball has no solutions." >&2; exit 1; }
	$(call install_exercise_files,$(instructor_files),600)
uninstall_files += $(patsubst %,'$(DESTDIR)$(pkglibdir)/%',$(student_files) $(gallery_files) \
	$(instructor_files))
