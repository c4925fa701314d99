all_labs += attention
EXTRA_PROGRAMS += labs/attention/attention
labs_attention_attention_SOURCES = \
	labs/attention/attention.c \
	labs/attention/cpu.c \
	labs/attention/main.c \
	labs/attention/softmax.c \
	labs/attention/unfused.c \
	labs/attention/variants.h
labs_attention_attention_DEPENDENCIES = $(call lab_parts,attention)
labs_attention_attention_LDADD = $(call lab_parts,attention) $(CUBLAS_LIBS) $(LAB_LIBS)
