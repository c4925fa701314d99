all_labs += nstream
EXTRA_PROGRAMS += labs/nstream/nstream
labs_nstream_nstream_SOURCES = \
	labs/nstream/cpu.c \
	labs/nstream/main.c \
	labs/nstream/original.c \
	labs/nstream/variants.h
labs_nstream_nstream_DEPENDENCIES = $(call lab_parts,nstream)
labs_nstream_nstream_LDADD = $(call lab_parts,nstream) $(LAB_LIBS)
NEEDS_TOOLKIT += kernels/nstream/cub.cu
