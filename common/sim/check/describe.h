/* Threads, arrays and elements, in the student's terms. */
#ifndef GPULAB_SIM_DESCRIBE_H
#define GPULAB_SIM_DESCRIBE_H

#include "notes.h"

struct words thread_words(const struct grid *grid, unsigned thread); /* "(3,1,0)" */
struct words block_words(const struct grid *grid, uint64_t number);

const char *verb_for(const struct access *access);

struct words array_words(const struct array *array);
struct array array_of_region(const struct region *region);
struct array array_of_shared(struct shared_array *shared);

/* "tile[3][31]"; empty if the array's shape is not known. */
struct words element_words(const struct array *array, int64_t offset);

/* "offset 508 of the shared variable tile (4096 bytes), which is tile[3][31]" */
struct words place_words(const struct array *array, size_t offset);

/* A whole message. */
struct long_words {
    char text[1800];
};
PRINTF_LIKE(1, 2) struct long_words long_words(const char *format, ...);

/* Why these bytes may not be used. `doing` is "this thread reads". */
struct long_words outside_words(const struct array *array, uint64_t address, size_t bytes,
                                const char *doing, const char *hint);

/* "kernel k, block (0,0,0), thread (3,0,0)" */
struct words who_words(const struct grid *grid, uint64_t block, unsigned thread);

/* As blame() does, these return only if the program is to keep going. The first passes over a fault
   that it has reported, and with several cores abandons the launch. */
PRINTF_LIKE(4, 5)
void thread_fault(struct warp *warp, unsigned lane, const struct source_line *line,
                  const char *format, ...);
void blame_line(const struct grid *grid, uint64_t block, unsigned thread,
                const struct source_line *line, const char *message);

/* "thread (3,0,0)", and its block if that is not this warp's. */
struct words maker_words(const struct warp *warp, record made);

/* As much as a record knows: the calls that were inlined. */
struct trail trail_of(record made);

/* "ring.cuh:12 (called from mine.cu:40)" */
struct words trail_words(const struct warp *warp, struct trail trail);

/* The same as blame_line, and as thread_fault for an earlier access. Both name the callers. */
void blame_trail(const struct grid *grid, uint64_t block, unsigned thread, struct trail trail,
                 const char *message);
void earlier_fault(struct warp *warp, record made, struct trail trail, const char *message);

/* The student's own line, or else that of the launch. */
site site_in_grid(const struct grid *grid, const struct source_line *line);
site site_of_line(const struct warp *warp, const struct source_line *line);

#endif
