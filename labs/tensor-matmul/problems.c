/* The product in halves: its sizes, its arrays, and what is right. */
#include "variants.h"

#include <math.h>
#include <stdlib.h>

/* With many more terms, rounding a sum to half would hide a missing one. */
enum { MOST_TERMS = 1 << 20 };

/* Around a fragment and each tile, and for k the stages. The largest give an SM several tiles. */
static const struct gpulab_parameter parameters[] = {
    [M] = {"m", 8192, GPULAB_LIST(1, 17, 130, 4090), .is_size = true, .help = "rows of a and c",
           .max = LONGEST_SIDE},
    [N] = {"n", 8192, GPULAB_LIST(1, 72, 131, 4088), .is_size = true, .help = "columns of b and c",
           .max = LONGEST_SIDE},
    [K] = {"k", 8192, GPULAB_LIST(1, 16, 75, 1096), .is_size = true, .help = "terms of each sum",
           .max = MOST_TERMS},
    {0}};

struct product half_product_of(const size_t sizes[], void *const arrays[])
{
    return (struct product){arrays[A], arrays[B], arrays[C],      sizes[M],
                            sizes[N],  sizes[K],  arrays[SCRATCH]};
}

/* The inputs and their products are exact, and the result is rounded to half: 2^-11 of itself.
   Tensor cores cut a sum short where others would round it, so those errors do not cancel. They do
   so once for 4 terms at most, by 2^-22 of a sum that stays below 2 * sqrt(k), which is six times
   the usual. */
static void describe(const struct gpulab_settings *settings, struct gpulab_task *task)
{
    const size_t m = settings->values[M], n = settings->values[N], k = settings->values[K];
    const double cut_short =
        k > MOST_ROUNDED_TERMS ? 0 : (double)k / 4 * 0x1p-22 * 2 * sqrt((double)k);
    GPULAB_ARRAY(task, A, "a", GPULAB_INPUT, GPULAB_HALF, .shape = {m, k});
    GPULAB_ARRAY(task, B, "b", GPULAB_INPUT, GPULAB_HALF, .shape = {k, n});
    GPULAB_ARRAY(task, C, "c", GPULAB_OUTPUT, GPULAB_HALF, .shape = {m, n}, .tolerance = cut_short,
                 .relative_tolerance = 0x1p-11, .reference_in_doubles = true);
    GPULAB_ARRAY(task, SCRATCH, "scratch", GPULAB_SCRATCH, GPULAB_HALF,
                 .count = padded_elements(m, n, k, FRAGMENT_SIDE, FRAGMENT_SIDE));
    task->operations = 2 * (double)m * (double)n * (double)k;
    task->precision = GPULAB_TENSOR_FP16;
}

static void keep_long_sums_exact(const struct gpulab_settings *settings, void *const arrays[])
{
    const size_t k = settings->values[K];
    for (size_t side = M; side <= N && k > MOST_ROUNDED_TERMS; side++) {
        uint16_t *const matrix = arrays[side == M ? A : B];
#pragma omp parallel for schedule(static)
        for (size_t i = 0; i < settings->values[side] * k; i++)
            matrix[i] = gpulab_to_half(copysign(1, gpulab_from_half(matrix[i])));
    }
}

static void launch_reference(const struct gpulab_settings *settings, void *const device[])
{
    CUDA_CHECK(launch_tensor_reference(half_product_of(settings->values, device), NULL));
}

static void reference(const struct gpulab_settings *settings, void *const arrays[])
{
    if (reference_on_gpu(&half_problem, settings, arrays, launch_reference))
        return;
    const size_t m = settings->values[M], n = settings->values[N], k = settings->values[K];
    float *const a = halves_as_floats(arrays[A], m * k);
    float *const b = halves_as_floats(arrays[B], k * n);
    double *const c = arrays[C];
#pragma omp parallel for schedule(static)
    for (size_t row = 0; row < m; row++)
        for (size_t i = 0; i < k; i++)
            for (size_t column = 0; column < n; column++)
                c[row * n + column] += (double)a[row * k + i] * (double)b[i * n + column];
    free(b);
    free(a);
}

const struct gpulab_problem half_problem = {.parameters = parameters,
                                            .describe = describe,
                                            .shape_inputs = keep_long_sums_exact,
                                            .reference = reference};
