// A block's share of attention: some neighbouring queries of one head, with the keys that they see.
#ifndef GPULAB_ATTENTION_QUERIES_CUH
#define GPULAB_ATTENTION_QUERIES_CUH

#include "attention.h"

#include <cuda_fp16.h>

inline unsigned blocks_of_queries(const attention &a, unsigned each)
{
    return (unsigned)a.heads * blocks_for(a.queries, each);
}

static __device__ inline int keys_seen_by(const attention &a, int query)
{
    return a.is_causal ? min(query + 1, (int)a.keys) : (int)a.keys;
}

struct queries {
    int head, first;
    const half *q, *k, *v; // the head's matrices
    size_t start;          // of the head in `out`
};

// Blocks that run together should share a head, whose keys then stay in L2. But causal blocks
// differ in length, so there the longest start first, and the short ones fill the gaps at the end.
static __device__ inline queries own_queries(const attention &a, int each)
{
    const unsigned heads = a.heads, in_head = gridDim.x / heads;
    const int head = a.is_causal ? blockIdx.x % heads : blockIdx.x / in_head;
    const int tile = a.is_causal ? in_head - 1 - blockIdx.x / heads : blockIdx.x % in_head;
    const size_t start = head * a.queries * a.width, keys_start = head * a.keys * a.width;
    return {head,
            tile * each,
            (const half *)a.q + start,
            (const half *)a.k + keys_start,
            (const half *)a.v + keys_start,
            start};
}

#endif
