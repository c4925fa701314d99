/* Softmax turns a row of scores into weights that add up to 1: exp(x) over the sum of them all.
   Attention is softmax(q * transpose(k) / sqrt(width)) * v, for each head by itself. */
#ifndef GPULAB_KERNELS_ATTENTION_H
#define GPULAB_KERNELS_ATTENTION_H

#include "launcher.h"

/* Kernels count rows and keys with an int, and may run a tile past the end. */
enum { MOST_TOKENS = 1 << 30, WIDEST_HEAD = 128 };

/* The kernels for tensor cores need a head's width to be a multiple of this. */
enum { HALVES_IN_VECTOR = 8 };

struct softmax {
    const float *in; /* both are aligned to 16 bytes */
    float *out;
    size_t rows, columns; /* from 1 to MOST_TOKENS */
};

struct attention {
    const void *q;     /* halves, as [heads][queries][width]; all are aligned to 16 bytes */
    const void *k, *v; /* as [heads][keys][width] */
    void *out;         /* as q */
    size_t heads, queries, keys, width;
    bool is_causal; /* query i sees only the keys up to i */
    void *scratch;  /* for the unfused method alone */
};

/* A lab's variants have one type of launcher, so it takes either kind of work. */
union attention_work {
    struct softmax softmax;
    struct attention attention;
};

typedef cudaError_t attention_launcher(union attention_work work, cudaStream_t stream);

LAUNCHER attention_launcher launch_softmax_original;
LAUNCHER attention_launcher launch_softmax_online;
LAUNCHER attention_launcher launch_softmax_tuned;

LAUNCHER attention_launcher launch_attention_unfused;
LAUNCHER attention_launcher launch_attention_fused;
LAUNCHER attention_launcher launch_attention_tensor_cores;
LAUNCHER attention_launcher launch_attention_hopper; /* needs compute capability 9.0, exactly */
LAUNCHER attention_launcher launch_attention_tuned;

LAUNCHER attention_launcher launch_attention_reference; /* its `out` has doubles */

/* A score in float and a weight in half, for every query with every key. */
static inline double unfused_scratch_bytes(struct attention work)
{
    return 6 * (double)work.heads * (double)work.queries * (double)work.keys;
}

#endif
