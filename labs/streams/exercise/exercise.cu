// A moving sum. problem.h says exactly what is wanted, and `make try` checks it.
//
// 1. Make it right: upload everything, run one kernel, download everything, and wait.
// 2. Make it fast, with chunks whose steps overlap. Which inputs does a chunk's last element need,
//    and what makes sure that they have arrived?
#include "problem.h"

// Computes s.device_out[start] to s.device_out[end - 1].
__global__ void sum_windows(signal_arrays s, size_t start, size_t end)
{
}

void moving_sum(signal_arrays s, const cudaStream_t streams[EXERCISE_STREAMS])
{
    not_written_yet("fill in sum_windows(); then upload, launch, download and wait, in place of "
                    "this line.");
}
