/* Taints on their way into memory and out of it; see follow.h. */
#ifndef GPULAB_SIM_FOLLOW_MEMORY_H
#define GPULAB_SIM_FOLLOW_MEMORY_H

#include "memory_facts.h"

/* It starts to follow the warp, if need be. `marks` are for the value that is read. */
void follow_access(struct warp *warp, const struct access *access, struct memory_facts *facts,
                   uint32_t marks);

/* Whether the access belongs to a trial, and so is not to be checked. */
bool is_on_trial(const struct warp *warp);

/* For follow_instruction. `tainted` are the lanes in which any source is. */
void prepare_for_access(struct warp *warp, const struct instruction *instruction, lane_mask lanes,
                        lane_mask tainted);
void follow_stack_load(struct warp *warp, const struct instruction *instruction, lane_mask lanes);
void follow_stack_store(struct warp *warp, const struct instruction *instruction, lane_mask lanes,
                        lane_mask tainted);

/* After a wgmma, with any taint of what it read from shared memory. */
void follow_product(struct warp *warp, const struct instruction *instruction, struct taint factors);

#endif
