all_labs += clock
EXTRA_PROGRAMS += labs/clock/clock
labs_clock_clock_SOURCES = \
	labs/clock/main.c \
	labs/clock/original.c \
	labs/clock/variants.h
labs_clock_clock_DEPENDENCIES = $(call lab_parts,clock)
labs_clock_clock_LDADD = $(call lab_parts,clock) $(LAB_LIBS)
NEEDS_TOOLKIT += kernels/clock/original.cu
