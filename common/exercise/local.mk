# The checker that answers are linked with, and the exercises. Those are built only by kit/build.
noinst_LIBRARIES += common/libexercise.a
common_libexercise_a_SOURCES = \
	common/exercise/attempt.c \
	common/exercise/checker.h \
	common/exercise/exercise.h \
	common/exercise/main.c \
	common/exercise/verdict.c
common_libexercise_a_LIBADD = $(call device_objects,common/measure/*.cu)
common_libexercise_a_DEPENDENCIES = $(common_libexercise_a_LIBADD)

kit_data += kit/include/exercise.h kit/libexercise.a kit/liblab.a kit/libbase.a
kit/include/exercise.h: common/exercise/exercise.h
	$(AM_V_at)$(copy_into_kit)
kit/%.a: common/%.a
	$(AM_V_at)$(copy_into_kit)
kit/sim/libexercise.a: $(call sim_objects,common/exercise/*.c common/measure/*.cu)

kit: | kit/labs
kit/labs:
	$(AM_V_at)$(MKDIR_P) $(@D) && rm -f $@ && $(LN_S) '$(abs_top_srcdir)/labs' $@
CLEANFILES += kit/labs
DISTCLEANFILES += $(wildcard labs/*/Makefile labs/*/exercise/Makefile)

# Students get only what is listed as theirs, so that a draft of a solution cannot slip out.
in_exercises = $(call in_source,$(addprefix labs/*/exercise/,$(1)))
student_files = $(call in_exercises,problem.c exercise.cu frame.cu *.h *.cuh)
instructor_files = $(call in_exercises,solution.cu obvious.cu answers.md)
EXTRA_DIST += common/exercise/lab.mk $(student_files) $(instructor_files)

.PHONY: try sanitize dist-student install-exercises install-instructor
export EXERCISE ANSWER
try: kit
	@kit/try "$$EXERCISE" $(ARGS)
sanitize: kit
	@kit/try --sanitize "$$EXERCISE" $(ARGS)

dist-student:
	$(MAKE) $(AM_MAKEFLAGS) dist distdir=$(PACKAGE)-$(VERSION)-student instructor_files=

install_exercise_files = for file in $(1); do \
	  $(MKDIR_P) '$(DESTDIR)$(pkglibdir)'/$$(dirname $$file) && \
	  $(INSTALL) -m $(2) $(srcdir)/$$file '$(DESTDIR)$(pkglibdir)'/$$file || exit; \
	done
install-data-local: install-exercises
install-exercises:
	$(call install_exercise_files,$(student_files),644)
install-instructor: install
	@test -n '$(instructor_files)' || { echo "The students' tarball has no solutions." >&2; exit 1; }
	$(call install_exercise_files,$(instructor_files),600)
uninstall_files += $(patsubst %,'$(DESTDIR)$(pkglibdir)/%',$(student_files) $(instructor_files))
