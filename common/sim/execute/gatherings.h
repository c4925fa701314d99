/* Hopper's two larger groups of threads. A warpgroup is four neighbouring warps, which gather for
   each wgmma. A cluster has a barrier in two halves: threads arrive, and later wait for the rest.
 */
#ifndef GPULAB_SIM_GATHERINGS_H
#define GPULAB_SIM_GATHERINGS_H

#include "form.h"
#include "state.h"

/* What a wgmma has read from shared memory. The first warp to go on reads it for all four, and so
   any one's wait stands for the whole product, as CUTLASS takes it to. */
enum { PRODUCT_ROWS = 64, MOST_COLUMNS = 256, DEPTH_WORDS = 8, MOST_DEPTH = 32 };
struct factors {
    bool are_read;
    uint64_t descriptors[2];
    _Alignas(64) uint32_t left[DEPTH_WORDS][PRODUCT_ROWS];
    _Alignas(64) float right[MOST_DEPTH][MOST_COLUMNS];
};

/* The GATHERING that comes before a wgmma. */
handler gather_warpgroup;

/* The cluster's barrier, setmaxnreg, and wgmma's fence, commit and wait. */
decoder decode_gathering;

/* Both take a cluster's first block. This wakes the threads of the gatherings that are complete,
   and returns whether there were any. */
bool open_gatherings(struct block *first);

/* For when no thread can run. It returns if none is at a gathering. */
void stop_at_any_gathering(struct block *first);

#endif
