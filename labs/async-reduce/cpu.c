/* What the GPU has to beat: the same loop, vectorised, on one core and on all of them. */
#include "variants.h"

#include <omp.h>

static uint32_t sum_on_one_core(const uint32_t *values, size_t count)
{
    uint32_t sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

/* Sliced by hand, since clang does not vectorise a parallel for with this reduction. */
uint32_t sum_on_cpu(const uint32_t *values, size_t count, bool threads)
{
    uint32_t sum = 0;
#pragma omp parallel reduction(+ : sum) if (threads)
    {
        const size_t slices = (size_t)omp_get_num_threads(), mine = (size_t)omp_get_thread_num();
        const size_t start = count * mine / slices, end = count * (mine + 1) / slices;
        sum += sum_on_one_core(values + start, end - start);
    }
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
