/* An mbarrier is 8 bytes of shared memory. A phase of it ends once it has had all its arrivals, and
   as many bytes have been delivered as it was told to expect. Then the next phase starts. */
#ifndef GPULAB_SIM_MBARRIERS_H
#define GPULAB_SIM_MBARRIERS_H

#include "form.h"
#include "state.h"

struct mbarrier {
    uint32_t arrivals_left, arrivals;
    int32_t bytes_left; /* a copy may come before it is expected */
    bool parity, is_garbage;
};

struct mbarrier mbarrier_in(struct mbarrier_place place);

struct mbarrier_change {
    uint32_t arrivals;
    int64_t bytes; /* to expect; or, if negative, delivered */
    bool drops_out;
};

/* Both take a generic address, and stop the launch unless a barrier has been set up there. The
   second returns the barrier as it was. */
struct mbarrier_place find_mbarrier(struct warp *warp, const struct instruction *instruction,
                                    unsigned lane, uint64_t address);
struct mbarrier change_mbarrier(struct warp *warp, const struct instruction *instruction,
                                unsigned lane, uint64_t address, struct mbarrier_change change);

decoder decode_mbarrier;

#endif
