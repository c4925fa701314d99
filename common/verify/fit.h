/* Whether the work fits in memory, decided before anything is allocated. */
#ifndef GPULAB_FIT_H
#define GPULAB_FIT_H

#include "run.h"

/* Bytes that the arrays may take. */
struct room {
    size_t host, device;
};

struct room room_available(const struct gpu *gpu);

/* Returns true, or false with the shortfall in `reason`, a buffer of MESSAGE_SIZE. */
bool work_fits(const struct run *run, const struct settings *settings, struct room room,
               char *reason);

/* Shrinks a default size until it fits, and says so. A size that the user gave, as
   `size_argument`, is refused instead. */
void fit_size(struct run *run, const char *size_argument);

#endif
