/* What one request of a warp costs the memory system, by the rules of compute capability 7.5 on. */
#ifndef GPULAB_SIM_REQUESTS_H
#define GPULAB_SIM_REQUESTS_H

#include "sim/execute/observer.h"

enum { SECTOR_BYTES = 32, SHARED_BANKS = 32, BANK_BYTES = 4 };

struct request {
    lane_mask lanes;
    unsigned bytes; /* of each lane */
    uint64_t addresses[WARP_SIZE];
};

struct request_cost {
    unsigned actual, ideal;
};

/* Fills `units` with each different address >> shift, and returns how many there are. */
unsigned distinct_units(const struct request *request, unsigned shift, uint64_t units[WARP_SIZE]);

/* The usual case, which is quick to tell. */
bool takes_one_wavefront(const struct access *access);

/* Passes through the banks of shared memory. */
struct request_cost wavefronts_of(const struct request *request);

static inline unsigned lane_count(lane_mask lanes)
{
    return lanes == ALL_LANES ? WARP_SIZE : (unsigned)__builtin_popcount(lanes);
}

#endif
