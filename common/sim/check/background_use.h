/* What is remembered of one bulk copy or wgmma; see background.h. */
#ifndef GPULAB_SIM_BACKGROUND_USE_H
#define GPULAB_SIM_BACKGROUND_USE_H

#include "phases.h"

struct background_use {
    enum background_kind kind;
    record started;
    struct trail trail;
    unsigned swizzle;

    /* It is over for whoever has seen that phase end or, if it has none, comes after one of these
       waits: those of a warpgroup's warps, or that of a copy's thread. */
    const struct phase *phase;
    record waits[WARPGROUP_WARPS];
    uint32_t group;
    struct background_use *next_awaited;

    struct taint taint; /* of anything that a wgmma has read */
};

#endif
