// Smooth a signal. problem.h says exactly what is wanted, and `make try` checks it.
//
// 1. Make it right: upload everything, run one kernel, download everything, and wait.
// 2. Make it fast, with chunks whose copies overlap. Which inputs does a chunk's last element need,
//    and what makes sure that they have arrived?
#include "problem.h"

// Computes out[start] to out[end - 1] of a signal of `count` elements.
__global__ void smooth_range(const float *in, float *out, size_t start, size_t end, size_t count)
{
}

void smooth(signal_arrays s, const cudaStream_t streams[EXERCISE_STREAMS])
{
    not_written_yet("fill in smooth_range(); then upload, launch, download and wait, in place of "
                    "this line.");
}
