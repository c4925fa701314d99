all_labs += convolution
EXTRA_PROGRAMS += labs/convolution/convolution
labs_convolution_convolution_SOURCES = \
	labs/convolution/cpu.c \
	labs/convolution/main.c \
	labs/convolution/problems.c \
	labs/convolution/variants.h
labs_convolution_convolution_DEPENDENCIES = $(call lab_parts,convolution)
labs_convolution_convolution_LDADD = $(call lab_parts,convolution) $(LAB_LIBS)
