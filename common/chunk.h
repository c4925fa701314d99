/* Cutting an array into chunks for a pipeline. */
#ifndef GPULAB_CHUNK_H
#define GPULAB_CHUNK_H

#include <stddef.h>

static inline size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The length at which at most `chunks` chunks cover `count` elements; the last takes what is left.
   It is a multiple of 64, so that every chunk is aligned for wide accesses. */
static inline size_t chunk_length(size_t count, size_t chunks)
{
    const size_t even_share = (count + chunks - 1) / chunks;
    return (even_share + 63) / 64 * 64;
}

#endif
