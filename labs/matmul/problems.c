/* The product in floats and in TF32: the sizes, the arrays, and what is right. */
#include "variants.h"

#include <math.h>

/* Around a vector and each tile, and for k the stages. The largest fill a GPU with tiles. */
static const struct gpulab_parameter parameters[] = {
    [M] = {"m", 4096, GPULAB_LIST(1, 33, 130, 2047), .is_size = true, .help = "rows of a and c",
           .max = LONGEST_SIDE},
    [N] = {"n", 4096, GPULAB_LIST(1, 36, 131, 2044), .is_size = true, .help = "columns of b and c",
           .max = LONGEST_SIDE},
    [K] = {"k", 4096, GPULAB_LIST(1, 12, 53, 1028), .is_size = true, .help = "terms of each sum",
           .max = LONGEST_SIDE},
    {0}};

struct product product_of(const size_t sizes[], void *const arrays[])
{
    return (struct product){arrays[A], arrays[B], arrays[C],      sizes[M],
                            sizes[N],  sizes[K],  arrays[SCRATCH]};
}

/* A bound that held for any inputs would grow as k * k, and at 4096 would hide a missing term. Ours
   are random, in [-1, 1), so a sum of i terms is about sqrt(i) / 3. Each of k steps rounds by at
   most 2^-24 of that, either way, which comes to about k * 2^-24 / 10. This is 40 times as much. */
static double float_tolerance(size_t k)
{
    return k > MOST_ROUNDED_TERMS ? 0 : 4 * (double)k * 0x1p-24;
}

static void describe_floats(const struct gpulab_settings *settings, struct gpulab_task *task)
{
    const size_t m = settings->values[M], n = settings->values[N], k = settings->values[K];
    GPULAB_ARRAY(task, A, "a", GPULAB_INPUT, GPULAB_FLOAT, .shape = {m, k});
    GPULAB_ARRAY(task, B, "b", GPULAB_INPUT, GPULAB_FLOAT, .shape = {k, n});
    GPULAB_ARRAY(task, C, "c", GPULAB_OUTPUT, GPULAB_FLOAT, .shape = {m, n},
                 .tolerance = float_tolerance(k), .reference_in_doubles = true);
    GPULAB_ARRAY(task, SCRATCH, "scratch", GPULAB_SCRATCH, GPULAB_FLOAT,
                 .count = padded_elements(m, n, k, FLOATS_IN_VECTOR, 1));
    task->operations = 2 * (double)m * (double)n * (double)k;
    task->precision = GPULAB_FP32;
}

/* An input below 1 loses at most 2^-11, and so a term 2^-10, and typically an eighth of that. The k
   losses add up as a random walk. If they are all toward zero, they also shrink the sum by 2^-9. */
static void describe_tf32(const struct gpulab_settings *settings, struct gpulab_task *task)
{
    describe_floats(settings, task);
    task->precision = GPULAB_TENSOR_TF32;
    if (settings->values[K] <= MOST_ROUNDED_TERMS) {
        task->arrays[C].tolerance += 0x1p-9 * sqrt((double)settings->values[K]);
        task->arrays[C].relative_tolerance = 0x1p-9;
    }
}

static void keep_long_sums_exact(const struct gpulab_settings *settings, void *const arrays[])
{
    const size_t k = settings->values[K];
    for (size_t side = M; side <= N && k > MOST_ROUNDED_TERMS; side++) {
        float *const matrix = arrays[side == M ? A : B];
#pragma omp parallel for schedule(static)
        for (size_t i = 0; i < settings->values[side] * k; i++)
            matrix[i] = copysignf(1, matrix[i]);
    }
}

static void launch_reference(const struct gpulab_settings *settings, void *const device[])
{
    CUDA_CHECK(launch_matmul_reference(product_of(settings->values, device), NULL));
}

static void reference(const struct gpulab_settings *settings, void *const arrays[])
{
    if (reference_on_gpu(&float_problem, settings, arrays, launch_reference))
        return;
    const size_t m = settings->values[M], n = settings->values[N], k = settings->values[K];
    const float *const a = arrays[A], *const b = arrays[B];
    double *const c = arrays[C];
#pragma omp parallel for schedule(static)
    for (size_t row = 0; row < m; row++)
        for (size_t i = 0; i < k; i++)
            for (size_t column = 0; column < n; column++)
                c[row * n + column] += (double)a[row * k + i] * (double)b[i * n + column];
}

const struct gpulab_problem float_problem = {.parameters = parameters,
                                             .describe = describe_floats,
                                             .shape_inputs = keep_long_sums_exact,
                                             .reference = reference};
const struct gpulab_problem tf32_problem = {.parameters = parameters,
                                            .describe = describe_tf32,
                                            .shape_inputs = keep_long_sums_exact,
                                            .reference = reference};
