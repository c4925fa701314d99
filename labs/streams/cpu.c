/* What the GPU has to beat: the same loop, vectorised, on one core and on all of them. */
#include "variants.h"

void square_on_cpu(const float *in, float *out, size_t count, bool threads)
{
#pragma omp parallel for simd schedule(static) if (parallel : threads)
    for (size_t i = 0; i < count; i++)
        out[i] = in[i] * in[i];
}

void run_cpu(const struct work *work)
{
    square_on_cpu(work->host[IN], work->host[OUT], work->size, false);
}

void run_cpu_threads(const struct work *work)
{
    square_on_cpu(work->host[IN], work->host[OUT], work->size, true);
}
