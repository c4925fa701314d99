all_labs += async-reduce
EXTRA_PROGRAMS += labs/async-reduce/async-reduce
labs_async_reduce_async_reduce_SOURCES = \
	labs/async-reduce/cpu.c \
	labs/async-reduce/future.c \
	labs/async-reduce/future.h \
	labs/async-reduce/main.c \
	labs/async-reduce/original.c \
	labs/async-reduce/sums.c \
	labs/async-reduce/variants.h
labs_async_reduce_async_reduce_DEPENDENCIES = $(call lab_parts,async-reduce)
labs_async_reduce_async_reduce_LDADD = $(call lab_parts,async-reduce) $(LAB_LIBS)
NEEDS_TOOLKIT += kernels/async-reduce/cub.cu kernels/async-reduce/one-thread.cu \
	kernels/async-reduce/original.cu
