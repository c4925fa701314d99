/* A problem's arrays, wherever variants need them, and the verdict on what a variant left there. */
#ifndef GPULAB_WORKSPACE_H
#define GPULAB_WORKSPACE_H

#include "lab.h"
#include "verify/buffer.h"

struct workspace {
    struct problem problem;
    size_t array_count;
    size_t guard_bytes;
    struct buffer initial[MAX_ARRAYS];  /* what inputs hold before a run */
    struct buffer expected[MAX_ARRAYS]; /* what outputs must hold after it */
    uint64_t checksums[MAX_ARRAYS];     /* of the inputs */
    struct buffer copies[PLACE_COUNT][MAX_ARRAYS];
    bool verified[PLACE_COUNT][MAX_ARRAYS]; /* an input that need not be loaded again */
};

size_t problem_array_count(const struct problem *problem);
size_t array_bytes(const struct array *array);

/* The least that does the job: each input read once and each output written once. */
size_t problem_traffic(const struct problem *problem);

/* Where a variant finds an array, or must leave it. */
enum place array_home(const struct array *array, const struct variant *variant);

/* Bytes of host memory that an array takes before any variant has asked for a copy. */
size_t array_master_bytes(const struct array *array);

/* Whether a variant needs a copy of the array in that place. */
bool array_needs_copy(const struct array *array, const struct variant *variant, enum place place);

/* Makes the inputs and the expected outputs. The workspace starts zeroed, and keeps its memory
   from one call to the next while the arrays keep their sizes. */
void workspace_prepare(struct workspace *workspace, const struct lab *lab,
                       const struct settings *settings, bool guards);
void workspace_destroy(struct workspace *workspace);

/* Points `work` at the arrays. Returns false if they cannot be pinned. */
bool workspace_lend(struct workspace *workspace, const struct variant *variant, struct work *work);

/* Loads the inputs where the variant expects them, and poisons everything else that it can see. */
void workspace_reset(struct workspace *workspace, const struct variant *variant);

/* Returns true, or false with the first fault in `reason`, a buffer of MESSAGE_SIZE. */
bool workspace_verify(struct workspace *workspace, const struct variant *variant, char *reason);

#endif
