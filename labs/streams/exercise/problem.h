/* A moving sum, from host to host: out[i] = in[i - radius] + ... + in[i + radius]. Beyond either
   end the signal is 0. `count` and `radius` can be anything from 1 up. The inputs are small whole
   numbers, so any order of adding is exact.

   The host's arrays are pinned. The device's are as long, and hold garbage. The result must be in
   host_out when moving_sum() returns. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include "exercise.h"

struct signal_arrays {
    size_t count, radius;
    const float *host_in;
    float *host_out;
    float *device_in, *device_out;
};

EXERCISE_API void moving_sum(struct signal_arrays s, const cudaStream_t streams[EXERCISE_STREAMS]);

#endif
