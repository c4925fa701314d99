/* The unfused method's scores. They are not among the problem's arrays, so that a length for which
   they do not fit stops this variant alone. */
#include "variants.h"

#include <limits.h>
#include <stdio.h>

const char *allocate_scores(struct work *work)
{
    static char reason[MESSAGE_SIZE];
    const struct attention attention = attention_of(work->parameters, work->device).attention;
    if (attention.heads * attention.queries > INT_MAX)
        return "its softmax has a block for each row of scores, and a grid cannot have so many.";

    const double bytes = unfused_scratch_bytes(attention);
    const double free_bytes = (double)gpu_free_bytes();
    const double reserve = 512 << 20; /* for cuBLAS, and for flushing L2 */
    if (bytes + reserve > free_bytes) {
        snprintf(reason, sizeof reason, "its scores need %s of GPU memory, and only %s can be had.",
                 bytes_label(bytes).text,
                 bytes_label(free_bytes > reserve ? free_bytes - reserve : 0).text);
        return reason;
    }
    work->extra_bytes = (size_t)bytes;
    CUDA_CHECK(cudaMalloc(&work->state, work->extra_bytes));
    return NULL;
}

void free_scores(struct work *work)
{
    CUDA_CHECK(cudaFree(work->state));
}
