/* The blocks of a cluster. Its barrier orders all their threads. A block may use another's shared
   memory only while it is sure that the other has started, and has not ended. */
#ifndef GPULAB_SIM_NEIGHBOURS_H
#define GPULAB_SIM_NEIGHBOURS_H

#include "notes.h"

void start_in_cluster(struct block *block);

void order_at_cluster_arrival(struct warp *warp);
void order_in_cluster(struct block *first);
void order_after_cluster(struct warp *warp, lane_mask lanes);

/* For an access to another block's memory; and for when a block has ended. */
void check_visit(struct warp *warp, const struct access *access);
void check_visitors_have_left(struct block *block);

#endif
