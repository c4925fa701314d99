/* What the GPU has to beat: the same loop, vectorised, on one core and on all of them. */
#include "variants.h"

uint32_t sum_on_cpu(const uint32_t *values, size_t count, bool threads)
{
    uint32_t sum = 0;
#pragma omp parallel for simd schedule(static) reduction(+ : sum) if (parallel : threads)
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

void run_cpu(const struct work *work)
{
    *(uint32_t *)work->host[SUM] = sum_on_cpu(work->host[VALUES], work->size, false);
}

void run_cpu_threads(const struct work *work)
{
    *(uint32_t *)work->host[SUM] = sum_on_cpu(work->host[VALUES], work->size, true);
}
