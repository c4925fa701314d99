/* What is counted in a launch. doc/profile.md says what each count means. */
#ifndef GPULAB_SIM_COUNTS_H
#define GPULAB_SIM_COUNTS_H

#include "estimate.h"
#include "requests.h"
#include "residency.h"
#include "sample.h"

enum counter {
    INSTRUCTIONS,
    ACTIVE_LANES,
    IDLE_LANES,
    GLOBAL_LOAD_REQUESTS,
    GLOBAL_LOAD_SECTORS,
    GLOBAL_LOAD_SECTORS_IDEAL,
    GLOBAL_STORE_REQUESTS,
    GLOBAL_STORE_SECTORS,
    GLOBAL_STORE_SECTORS_IDEAL,
    SHARED_REQUESTS,
    SHARED_WAVEFRONTS,
    SHARED_WAVEFRONTS_IDEAL,
    GLOBAL_ATOMIC_REQUESTS,
    SHARED_ATOMIC_REQUESTS,
    ATOMIC_LANES,
    ATOMIC_COLLISIONS,
    CONSTANT_REQUESTS,
    CONSTANT_ADDRESSES,
    LOCAL_REQUESTS,
    BARRIERS,
    FLOAT_OPERATIONS,
    DOUBLE_OPERATIONS,
    TENSOR_OPERATIONS,
    BULK_COPIES,
    BULK_BYTES,
    WARPGROUP_PRODUCTS,
    WARPGROUP_BYTES,
    COUNTER_COUNT
};

/* The request of a line that had the most of some counter beyond what it needed. */
struct example {
    unsigned excess;
    uint64_t block;
    unsigned warp;
    struct request request; /* with addresses from the start of the array */
};

struct line_counts {
    struct ptx_line line;
    uint64_t counts[COUNTER_COUNT];
    struct example *examples[COUNTER_COUNT];
};

struct launch_counts {
    struct line_counts **lines;
    size_t line_count;

    /* A burst is a warp's loads with no store, barrier or turn of a loop between them, and none of
       which needs another. */
    uint64_t bursts, burst_bytes;
};

/* What the counts say of the whole launch. */
struct conclusion {
    enum coverage coverage;
    uint64_t blocks_counted;
    double scale, distinct_bytes;
    struct estimate estimate;
};

/* The launch as the profile's file has it. The caller frees it. */
char *launch_record(const struct launch *launch, const struct residency *residency,
                    const struct launch_counts *counts, const struct conclusion *conclusion);

#endif
