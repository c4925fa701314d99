/* What the GPU has to beat: the same loop, vectorised, on one core and on all of them. */
#include "variants.h"

void add_on_one_core(const float *a, const float *b, float *c, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        c[i] = a[i] + b[i];
}

void run_cpu(const struct work *work)
{
    add_on_one_core(work->host[A], work->host[B], work->host[C], work->size);
}

void run_cpu_threads(const struct work *work)
{
    const float *const a = work->host[A];
    const float *const b = work->host[B];
    float *const c = work->host[C];
    const size_t count = work->size;
#pragma omp parallel for simd schedule(static)
    for (size_t i = 0; i < count; i++)
        c[i] = a[i] + b[i];
}
