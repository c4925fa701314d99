all_labs += sort
EXTRA_PROGRAMS += labs/sort/sort
labs_sort_sort_SOURCES = \
	labs/sort/cpu.c \
	labs/sort/main.c \
	labs/sort/problems.c \
	labs/sort/variants.h
labs_sort_sort_DEPENDENCIES = $(call lab_parts,sort)
labs_sort_sort_LDADD = $(call lab_parts,sort) $(LAB_LIBS)
NEEDS_TOOLKIT += kernels/sort/cub.cu
