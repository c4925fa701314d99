# GPULAB_SANITIZERS: substitutes SANITIZER_FLAGS and sets the conditional HAVE_SANITIZERS, if
# programs built with ASan and UBSan link and run here.
AC_DEFUN([GPULAB_SANITIZERS], [
AC_SUBST([SANITIZER_FLAGS], ["-fsanitize=address,undefined -fno-sanitize-recover=all"])
AC_MSG_CHECKING([whether ASan and UBSan work])
sanitizers_saved_CFLAGS=$CFLAGS
CFLAGS="$CFLAGS $SANITIZER_FLAGS"
AC_RUN_IFELSE([AC_LANG_PROGRAM()], [have_sanitizers=yes], [have_sanitizers=no], [have_sanitizers=no])
CFLAGS=$sanitizers_saved_CFLAGS
AC_MSG_RESULT([$have_sanitizers])
AM_CONDITIONAL([HAVE_SANITIZERS], [test $have_sanitizers = yes])
])
