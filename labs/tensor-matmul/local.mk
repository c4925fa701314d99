all_labs += tensor-matmul
EXTRA_PROGRAMS += labs/tensor-matmul/tensor-matmul
labs_tensor_matmul_tensor_matmul_SOURCES = \
	labs/tensor-matmul/cpu.c \
	labs/tensor-matmul/main.c \
	labs/tensor-matmul/problems.c \
	labs/tensor-matmul/variants.h
labs_tensor_matmul_tensor_matmul_DEPENDENCIES = $(call lab_parts,tensor-matmul)
labs_tensor_matmul_tensor_matmul_LDADD = $(call lab_parts,tensor-matmul) $(CUBLAS_LIBS) $(LAB_LIBS)
