/* Smooth a signal, from host to host: out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3. Beyond either
   end, the end's own value stands in. `count` can be anything from 1 up.

   The host's arrays are pinned. The device's are as long, and hold garbage. The result must be in
   host_out when smooth() returns. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include "exercise.h"

struct signal_arrays {
    size_t count;
    const float *host_in;
    float *host_out;
    float *device_in, *device_out;
};

EXERCISE_API void smooth(struct signal_arrays s, const cudaStream_t streams[EXERCISE_STREAMS]);

#endif
