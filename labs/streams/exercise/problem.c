#include "problem.h"

#include <float.h>

enum { IN, OUT };

static void describe(size_t size, struct exercise_array arrays[])
{
    /* Two additions and a division, in any order, each round by at most half an epsilon of the
       result's scale; and so do the reference's. */
    const double tolerance = 3 * (double)FLT_EPSILON;
    arrays[IN] = (struct exercise_array){"in", EXERCISE_INPUT, EXERCISE_FLOAT, size, 0};
    arrays[OUT] = (struct exercise_array){"out", EXERCISE_OUTPUT, EXERCISE_FLOAT, size, tolerance};
}

static void reference(size_t size, void *const arrays[])
{
    const float *const in = arrays[IN];
    float *const out = arrays[OUT];
#pragma omp parallel for
    for (size_t i = 0; i < size; i++)
        out[i] = (in[i > 0 ? i - 1 : i] + in[i] + in[i + 1 < size ? i + 1 : i]) / 3;
}

static void run(const struct exercise_call *call)
{
    smooth((struct signal_arrays){call->size, call->host[IN], call->host[OUT], call->device[IN],
                                  call->device[OUT]},
           call->streams);
}

const struct exercise gpulab_exercise = {
    .title = "Smooth a signal, from host to host",
    .kind = EXERCISE_ROUND_TRIP,
    .timed_size = (size_t)1 << 25,
    .check_sizes = (const size_t[]){1, 2, 3, 7, 65, 1024, 4099, 1048583, 0},
    .describe = describe,
    .reference = reference,
    .run = run,
};
