all_labs += histogram
EXTRA_PROGRAMS += labs/histogram/histogram
labs_histogram_histogram_SOURCES = \
	labs/histogram/cpu.c \
	labs/histogram/main.c \
	labs/histogram/variants.h
labs_histogram_histogram_DEPENDENCIES = $(call lab_parts,histogram)
labs_histogram_histogram_LDADD = $(call lab_parts,histogram) $(LAB_LIBS)
NEEDS_TOOLKIT += kernels/histogram/cub.cu
