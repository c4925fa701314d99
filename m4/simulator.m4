# GPULAB_SIMULATOR: substitutes SIM_CXX, and sets the conditional HAVE_SIMULATOR and the shell
# variable sim_summary. The simulator builds on g++'s own instrumentation, so no other will do.
AC_DEFUN([GPULAB_SIMULATOR], [
AC_ARG_VAR([SIM_CXX], [the g++, 11 or later, that builds the simulator (default: g++)])
: "${SIM_CXX:=g++}"
AC_MSG_CHECKING([whether $SIM_CXX can build the simulator])
cat >conftest.cc <<'END'
#if defined __clang__ || __GNUC__ < 11
#error
#endif
int main() {}
END
AS_IF([AC_RUN_LOG([$SIM_CXX -fsanitize=address,undefined -fopenmp -no-pie conftest.cc -o conftest &&
                   ASAN_OPTIONS=detect_leaks=0 ./conftest])],
  [have_simulator=yes sim_summary=$SIM_CXX],
  [have_simulator=no sim_summary="none: it needs g++ 11 or later with ASan; name one in SIM_CXX"
   SIM_CXX=])
AC_MSG_RESULT([$have_simulator])
AM_CONDITIONAL([HAVE_SIMULATOR], [test $have_simulator = yes])
])
