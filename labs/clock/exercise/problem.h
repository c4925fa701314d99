/* Find where a block's smallest value is, in as few cycles as you can. exercise.cu defines:

       constexpr int threads_per_block = ...;
       __device__ uint32_t arg_min(const float *values);

   Every thread of a block calls arg_min() with the same VALUES floats, which start at a multiple of
   256 bytes. What thread 0 returns counts: the index of the smallest, and of equals the first. The
   values have either sign; none is NaN or -0. frame.cu has the kernel, and the stopwatch. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include "exercise.h"

enum { VALUES = 1024 };

struct blocks {
    unsigned count;
    const float *values;
    uint32_t *indices;
    uint32_t *cycles;
};

EXERCISE_API void launch_arg_min(struct blocks work, cudaStream_t stream);
EXERCISE_API void launch_loads_alone(struct blocks work, cudaStream_t stream);

#endif
