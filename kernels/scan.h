/* The exclusive scan: out[i] = in[0] + ... + in[i - 1], modulo 2^32. It is exact in any order.
   Compaction, its best-known use, copies the odd values to the start of `out`, in their order. */
#ifndef GPULAB_KERNELS_SCAN_H
#define GPULAB_KERNELS_SCAN_H

#include "launcher.h"

struct scan {
    const uint32_t *in; /* all the arrays are aligned to 16 bytes */
    uint32_t *out;
    size_t count;  /* at least 1, and below 2^32 */
    void *scratch; /* holds garbage, so clearing it is part of the work */
    size_t scratch_bytes;
    uint32_t *kept; /* for compaction: how many values were odd */
};

typedef cudaError_t scan_launcher(struct scan work, cudaStream_t stream);

LAUNCHER scan_launcher launch_scan_kogge_stone;
LAUNCHER scan_launcher launch_scan_brent_kung;
LAUNCHER scan_launcher launch_scan_original;
LAUNCHER scan_launcher launch_scan_shuffles;
LAUNCHER scan_launcher launch_scan_reduce_first;
LAUNCHER scan_launcher launch_scan_look_back;
LAUNCHER scan_launcher launch_scan_lagged;
LAUNCHER scan_launcher launch_scan_cub;
LAUNCHER scan_launcher launch_scan_tuned;

LAUNCHER scan_launcher launch_compact_original;
LAUNCHER scan_launcher launch_compact_look_back;
LAUNCHER scan_launcher launch_compact_lagged;
LAUNCHER scan_launcher launch_compact_cub;
LAUNCHER scan_launcher launch_compact_tuned;

/* What must hold before the lagged methods, and CUB's, are launched. */
LAUNCHER bool device_can_lag(void);
LAUNCHER bool cub_can_take(size_t count);

/* Every method keeps at most 16 bytes for each tile, and no tile has under 256 values. */
static inline size_t scan_scratch_bytes(size_t count)
{
    return count / 256 * 16 + 4096;
}

/* The plain compaction also keeps a place for each value. */
static inline size_t compact_scratch_bytes(size_t count)
{
    return scan_scratch_bytes(count) + count * sizeof(uint32_t);
}

#endif
