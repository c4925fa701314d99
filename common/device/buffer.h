/* Memory in any place, between two guard zones that show a write out of bounds. */
#ifndef GPULAB_BUFFER_H
#define GPULAB_BUFFER_H

#include "problem/compare.h"

enum place { IN_PAGEABLE, IN_PINNED, ON_DEVICE, PLACE_COUNT };

struct buffer {
    char *data; /* NULL until created */
    size_t bytes;
    enum place place;
    size_t guard_bytes;
    unsigned char guard_value;
};

/* Room for the task's nth array. Returns false only if the system refuses to pin the memory; other
   failures end the program. */
bool buffer_create_for(struct buffer *buffer, enum place place, const struct gpulab_task *task,
                       size_t n, bool guards);

/* The same for bytes that belong to no array, and have no guard zones. */
bool buffer_create(struct buffer *buffer, enum place place, size_t bytes);

void buffer_destroy(struct buffer *buffer);

/* Each of these also restores the guard zones. */
void buffer_poison(const struct buffer *buffer);
void buffer_load(const struct buffer *buffer, const void *source);

/* Copies all of it to host memory. */
void buffer_read(const struct buffer *buffer, void *target);

/* Each returns true, or false with the first fault in `reason`, a buffer of MESSAGE_SIZE. */
bool buffer_matches(const struct buffer *buffer, const struct gpulab_array *array,
                    const void *expected, struct squares *squares, char *reason);
bool buffer_guards_intact(const struct buffer *buffer, const struct gpulab_task *task, size_t n,
                          char *reason);

#endif
