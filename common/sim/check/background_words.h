/* What is said of the faults that background.h finds. */
#ifndef GPULAB_SIM_BACKGROUND_WORDS_H
#define GPULAB_SIM_BACKGROUND_WORDS_H

#include "background_use.h"

/* The later of two uses of one place. */
struct conflict {
    struct warp *warp;
    const struct access *access;
    const struct background_use *use; /* NULL if it is a thread's own */
    record made;
    size_t offset;
};

void report_unfinished_use(const struct conflict *now, const struct background_use *earlier,
                           bool earlier_writes);
void report_unordered_thread(const struct conflict *now, record earlier);
void report_missing_fence(const struct conflict *now, record written);
void report_other_swizzle(const struct conflict *now, const struct background_use *copy);

/* Blames that read, which came before the first copy to its place. */
void report_early_read(const struct conflict *now, record read, struct trail trail);

/* For a block that has ended. */
void report_unfinished_copy(struct warp *warp, const struct background_use *copy);

#endif
