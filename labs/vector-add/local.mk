all_labs += vector-add
EXTRA_PROGRAMS += labs/vector-add/vector-add
labs_vector_add_vector_add_SOURCES = \
	labs/vector-add/cpu.c \
	labs/vector-add/main.c \
	labs/vector-add/original.c \
	labs/vector-add/pipelined.c \
	labs/vector-add/round-trip.c \
	labs/vector-add/staged.c \
	labs/vector-add/variants.h
labs_vector_add_vector_add_DEPENDENCIES = $(call lab_parts,vector-add)
labs_vector_add_vector_add_LDADD = $(call lab_parts,vector-add) $(LAB_LIBS)
NEEDS_TOOLKIT += kernels/vector-add/cub.cu
