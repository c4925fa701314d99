/* A block. CUDA promises no order among its warps between barriers, so the seed picks one.
   Where a launch has clusters, these functions take a whole one, by its number or its first block.
 */
#ifndef GPULAB_SIM_BLOCK_H
#define GPULAB_SIM_BLOCK_H

#include "state.h"

enum block_state {
    FINISHED,
    BUSY,
    WAITING /* for memory to change, which only another block can bring about */
};

struct block *start_block(struct core *core, uint64_t number);

/* Changes its place in the grid, and nothing else. */
void number_block(struct block *block, uint64_t number);

/* Gives it one turn, and adds the time that it took to `time`. A finished block is gone. */
enum block_state run_block(struct block *first, uint64_t *time);

/* A warp that could run on. Its frame is set to that of *path. NULL if there is none. */
struct warp *busy_warp(struct block *first, const struct path **path);

#endif
