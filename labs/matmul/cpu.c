/* The loops in the order that suits a CPU: the innermost runs along rows of b and c, and is
 * vectorised. */
#include "variants.h"

#include <string.h>

static void multiply(const struct work *work, bool threads)
{
    const size_t m = work->parameters[M], n = work->parameters[N], k = work->parameters[K];
    const float *const a = work->host[A], *const b = work->host[B];
#pragma omp parallel for schedule(static) if (threads)
    for (size_t row = 0; row < m; row++) {
        float *const sums = (float *)work->host[C] + row * n;
        memset(sums, 0, n * sizeof *sums);
        for (size_t i = 0; i < k; i++) {
            const float factor = a[row * k + i];
#pragma omp simd
            for (size_t column = 0; column < n; column++)
                sums[column] += factor * b[i * n + column];
        }
    }
}

void run_cpu(const struct work *work)
{
    multiply(work, false);
}

void run_cpu_threads(const struct work *work)
{
    multiply(work, true);
}
