all_labs += scan
EXTRA_PROGRAMS += labs/scan/scan
labs_scan_scan_SOURCES = \
	labs/scan/cpu.c \
	labs/scan/main.c \
	labs/scan/problems.c \
	labs/scan/variants.h
labs_scan_scan_DEPENDENCIES = $(call lab_parts,scan)
labs_scan_scan_LDADD = $(call lab_parts,scan) $(LAB_LIBS)
NEEDS_TOOLKIT += kernels/scan/cub.cu
