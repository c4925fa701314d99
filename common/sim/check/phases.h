/* What an mbarrier puts in order. All that a phase's threads and copies did before they arrived
   comes before whatever a thread does once it has seen that phase end. */
#ifndef GPULAB_SIM_PHASES_H
#define GPULAB_SIM_PHASES_H

#include "notes.h"

struct phase {
    struct mbarrier_place barrier;
    unsigned number; /* from 0 */
    knowledge end;   /* 0 until then */
};

void see_mbarrier(struct warp *warp, lane_mask lanes, struct mbarrier_place barrier,
                  enum mbarrier_event event);

/* It lasts as long as the launch. */
const struct phase *current_phase(const struct warp *warp, struct mbarrier_place barrier);

bool has_seen_end(const struct warp *warp, unsigned lane, const struct phase *phase);

/* "the mbarrier full[2]" */
struct words mbarrier_words(struct mbarrier_place barrier);

#endif
