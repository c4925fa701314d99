// Four neighbouring values at a time. The last vector of an array may be only partly there.
#ifndef GPULAB_SCAN_VECTORS_CUH
#define GPULAB_SCAN_VECTORS_CUH

#include "scan.h"

// Values past the end are zeros, which change no sum.
static __device__ inline uint4 load_vector(const uint32_t *values, size_t i, size_t count)
{
    if (i + 4 <= count)
        return *(const uint4 *)&values[i];
    return make_uint4(i < count ? values[i] : 0, i + 1 < count ? values[i + 1] : 0,
                      i + 2 < count ? values[i + 2] : 0, 0);
}

static __device__ inline void store_vector(uint32_t *values, size_t i, size_t count, uint4 vector)
{
    if (i + 4 <= count) {
        *(uint4 *)&values[i] = vector;
        return;
    }
    if (i < count)
        values[i] = vector.x;
    if (i + 1 < count)
        values[i + 1] = vector.y;
    if (i + 2 < count)
        values[i + 2] = vector.z;
}

static __device__ inline uint32_t sum_of(uint4 vector)
{
    return vector.x + vector.y + vector.z + vector.w;
}

static __device__ inline uint32_t odd_among(uint4 vector)
{
    return vector.x % 2 + vector.y % 2 + vector.z % 2 + vector.w % 2;
}

static __device__ inline uint4 scan_of(uint4 vector, uint32_t before)
{
    return make_uint4(before, before + vector.x, before + vector.x + vector.y,
                      before + vector.x + vector.y + vector.z);
}

#endif
