/* Memory in any place, between two guard zones that show a write out of bounds. */
#ifndef GPULAB_BUFFER_H
#define GPULAB_BUFFER_H

#include "lab.h"

/* A page, so that the data stays as well aligned as the allocation. */
enum { GUARD_BYTES = 4096 };

struct buffer {
    char *data; /* NULL until created */
    size_t bytes;
    enum place place;
    size_t guard_bytes;
    unsigned char guard_value;
};

/* Returns false only if the system refuses to pin the memory; other failures end the program. */
bool buffer_create(struct buffer *buffer, enum place place, size_t bytes, size_t guard_bytes,
                   unsigned char guard_value);
void buffer_destroy(struct buffer *buffer);

void buffer_paint_guards(const struct buffer *buffer);

/* Changes if any byte of a buffer on the host does. */
uint64_t buffer_checksum(const struct buffer *buffer);

/* Each of these also restores the guard zones. */
void buffer_poison(const struct buffer *buffer);
void buffer_load(const struct buffer *buffer, const void *source);

/* Each returns true, or false with the first fault in `reason`, a buffer of MESSAGE_SIZE. */
bool buffer_matches(const struct buffer *buffer, const struct array *array, const void *expected,
                    char *reason);
bool buffer_guards_intact(const struct buffer *buffer, const struct array *array, char *reason);

#endif
