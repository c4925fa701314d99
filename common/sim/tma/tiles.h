/* A tensor copy: which bytes of global memory are the box of a tensor map, and where each goes. */
#ifndef GPULAB_SIM_TILES_H
#define GPULAB_SIM_TILES_H

#include "pieces.h"

struct tile {
    uint64_t map, in_shared; /* generic addresses */
    unsigned rank;
    const int32_t *corner;
};

/* Adds the tile's pieces to a copy that has its targets. Returns its bytes. */
uint64_t add_tile(struct bulk_copy *copy, struct tile tile);

#endif
