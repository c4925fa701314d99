all_labs += streams
EXTRA_PROGRAMS += labs/streams/streams
labs_streams_streams_SOURCES = \
	labs/streams/cpu.c \
	labs/streams/graph.c \
	labs/streams/main.c \
	labs/streams/original.c \
	labs/streams/queues.c \
	labs/streams/routes.c \
	labs/streams/timeline.c \
	labs/streams/tuned.c \
	labs/streams/variants.h
labs_streams_streams_DEPENDENCIES = $(call lab_parts,streams)
labs_streams_streams_LDADD = $(call lab_parts,streams) $(LAB_LIBS)
