all_labs += matmul
EXTRA_PROGRAMS += labs/matmul/matmul
labs_matmul_matmul_SOURCES = \
	labs/matmul/cpu.c \
	labs/matmul/main.c \
	labs/matmul/problems.c \
	labs/matmul/variants.h
labs_matmul_matmul_DEPENDENCIES = $(call lab_parts,matmul)
labs_matmul_matmul_LDADD = $(call lab_parts,matmul) $(CUBLAS_LIBS) $(LAB_LIBS)
