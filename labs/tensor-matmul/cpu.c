/* Most CPUs cannot multiply halves, so they are widened to floats first. That is part of the time.
 */
#include "variants.h"

#include <stdlib.h>

static void multiply(const struct work *work, bool threads)
{
    enum { RUN = 256 }; /* sums that are made together */
    const size_t m = work->parameters[M], n = work->parameters[N], k = work->parameters[K];
    float *const a = halves_as_floats(work->host[A], m * k);
    float *const b = halves_as_floats(work->host[B], k * n);
    uint16_t *const c = work->host[C];
#pragma omp parallel for collapse(2) schedule(static) if (threads)
    for (size_t first = 0; first < n; first += RUN) {
        for (size_t row = 0; row < m; row++) {
            const size_t count = smaller(RUN, n - first);
            float sums[RUN] = {0};
            for (size_t i = 0; i < k; i++) {
#pragma omp simd
                for (size_t j = 0; j < count; j++)
                    sums[j] += a[row * k + i] * b[i * n + first + j];
            }
            for (size_t j = 0; j < count; j++)
                c[row * n + first + j] = gpulab_to_half((double)sums[j]);
        }
    }
    free(b);
    free(a);
}

void run_cpu(const struct work *work)
{
    multiply(work, false);
}

void run_cpu_threads(const struct work *work)
{
    multiply(work, true);
}
