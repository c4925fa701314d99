all_labs += transpose
EXTRA_PROGRAMS += labs/transpose/transpose
labs_transpose_transpose_SOURCES = \
	labs/transpose/cpu.c \
	labs/transpose/main.c \
	labs/transpose/variants.h
labs_transpose_transpose_DEPENDENCIES = $(call lab_parts,transpose)
labs_transpose_transpose_LDADD = $(call lab_parts,transpose) $(CUBLAS_LIBS) $(LAB_LIBS)
