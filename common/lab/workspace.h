/* A case's arrays, wherever variants need them, and the verdict on what a variant left there. */
#ifndef GPULAB_WORKSPACE_H
#define GPULAB_WORKSPACE_H

#include "lab/lab.h"
#include "problem/instance.h"

struct array_copies {
    struct buffer in[PLACE_COUNT];
    bool verified[PLACE_COUNT];          /* an input that need not be loaded again */
    uint64_t checksum;                   /* of an input */
    struct squares squares[PLACE_COUNT]; /* from the last comparison there */

    /* The fingerprints of the device's copy when it was last right, and now; 0 for none. */
    unsigned long long right_print, print;
};

struct workspace {
    struct instance instance;
    bool guards;
    struct array_copies *copies; /* one for each array */
};

/* Whether a variant needs a copy of the array in that place. */
bool array_needs_copy(const struct gpulab_array *array, const struct variant *variant,
                      enum place place);

/* Makes the inputs and the expected outputs. The workspace starts zeroed, and keeps its memory
   from one call to the next while the arrays keep their sizes. */
void workspace_prepare(struct workspace *workspace, const struct gpulab_problem *problem,
                       const struct gpulab_settings *settings, bool guards);

/* The same without the reference, for a run that will not be verified. */
void workspace_draw(struct workspace *workspace, const struct gpulab_problem *problem,
                    const struct gpulab_settings *settings, bool guards);
bool workspace_holds(const struct workspace *workspace, const struct gpulab_problem *problem,
                     const struct gpulab_settings *settings);
void workspace_destroy(struct workspace *workspace);

/* Fills the lists of `work`, which have room for every array. Returns false if the arrays cannot be
   pinned. */
bool workspace_lend(struct workspace *workspace, const struct variant *variant,
                    const struct work *work);

/* Loads the inputs where the variant expects them, and poisons everything else that it can see. */
void workspace_reset(struct workspace *workspace, const struct variant *variant);

/* Returns true, or false with the first fault in `reason`, a buffer of MESSAGE_SIZE. */
bool workspace_verify(struct workspace *workspace, const struct variant *variant, char *reason);

/* How far the variant that was just verified is from references in doubles: the root of the mean
   squared error, over that of the values. It is 0 if the problem has none. */
double workspace_error(const struct workspace *workspace, const struct variant *variant);

#endif
