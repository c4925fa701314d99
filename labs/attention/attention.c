/* Attention: its sizes, its arrays, and what is right. */
#include "variants.h"

#include <math.h>
#include <stdlib.h>

/* Around a tile; then enough tiles to go round the stages. */
static const struct gpulab_parameter parameters[] = {
    [M] = {"m", 8192, GPULAB_LIST(1, 70, 1031), .is_size = true, .max = MOST_TOKENS,
           .help = "attention's queries; or softmax's rows, of which it has 65536 by default"},
    [N] = {"n", 8192, GPULAB_LIST(1, 33, 128, 1100), .is_size = true, .max = MOST_TOKENS,
           .help = "attention's keys; or softmax's columns, of which it has 4096 by default"},
    [K] = {"k", 128, GPULAB_LIST(5, 40, 128), .max = WIDEST_HEAD,
           .help = "the width of a head, up to 128"},
    [HEADS] = {"heads", 16, GPULAB_LIST(1, 2), .is_size = true, .max = 1 << 16,
               .help = "attention's heads"},
    [CAUSAL] = {"causal", 0, .may_be_zero = true, .choices = GPULAB_LIST(0, 1),
                .help =
                    "whether query i sees only the keys up to i; unless it is given, both are run"},
    {0}};

union attention_work attention_of(const size_t values[], void *const arrays[])
{
    return (union attention_work){.attention = {arrays[QUERIES], arrays[KEYS], arrays[VALUES],
                                                arrays[RESULTS], values[HEADS], values[M],
                                                values[N], values[K], values[CAUSAL] != 0, NULL}};
}

size_t keys_seen(const struct attention *work, size_t query)
{
    return work->is_causal ? smaller(query + 1, work->keys) : work->keys;
}

/* The pairs of a query and a key that it sees. */
static double pairs_in_head(const size_t values[])
{
    const double all = (double)values[M] * (double)values[N];
    const double side = (double)smaller(values[M], values[N]);
    return values[CAUSAL] ? all - side * ((double)values[N] - (side + 1) / 2) : all;
}

/* A result is a weighted mean of values below 1. Its weights are rounded to half, each by 2^-11 of
   itself, and so is the result. As much again covers the scores' own errors, and the weights that
   are too small for a half's full precision. */
static void describe(const struct gpulab_settings *settings, struct gpulab_task *task)
{
    const size_t m = settings->values[M], n = settings->values[N], k = settings->values[K];
    const size_t heads = settings->values[HEADS];
    GPULAB_ARRAY(task, QUERIES, "q", GPULAB_INPUT, GPULAB_HALF, .shape = {heads, m, k});
    GPULAB_ARRAY(task, KEYS, "k", GPULAB_INPUT, GPULAB_HALF, .shape = {heads, n, k});
    GPULAB_ARRAY(task, VALUES, "v", GPULAB_INPUT, GPULAB_HALF, .shape = {heads, n, k});
    GPULAB_ARRAY(task, RESULTS, "out", GPULAB_OUTPUT, GPULAB_HALF, .shape = {heads, m, k},
                 .tolerance = 0x1p-10, .relative_tolerance = 0x1p-11, .reference_in_doubles = true);

    /* A pair takes k multiply-adds for its score, and k for its value. */
    task->operations = 4 * (double)(heads * k) * pairs_in_head(settings->values);
    task->precision = GPULAB_TENSOR_FP16;
}

/* Scores then vary by about 3, so that a few keys matter to each query. With flatter ones every
   result would be near 0, and a wrong one would pass. */
static void sharpen_queries(const struct gpulab_settings *settings, void *const arrays[])
{
    uint16_t *const q = arrays[QUERIES];
#pragma omp parallel for schedule(static)
    for (size_t i = 0; i < settings->values[HEADS] * settings->values[M] * settings->values[K]; i++)
        q[i] = gpulab_to_half(8 * gpulab_from_half(q[i]));
}

static void launch_reference(const struct gpulab_settings *settings, void *const device[])
{
    CUDA_CHECK(launch_attention_reference(attention_of(settings->values, device), NULL));
}

/* No score is above 8 * sqrt(128), whose exponential a double holds. So this is the plain
 * definition. */
static void reference(const struct gpulab_settings *settings, void *const arrays[])
{
    if (reference_on_gpu(&attention_problem, settings, arrays, launch_reference))
        return;
    const struct attention a = attention_of(settings->values, arrays).attention;
    float *const q = halves_as_floats(a.q, a.heads * a.queries * a.width);
    float *const k = halves_as_floats(a.k, a.heads * a.keys * a.width);
    float *const v = halves_as_floats(a.v, a.heads * a.keys * a.width);
#pragma omp parallel for schedule(static, 1)
    for (size_t row = 0; row < a.heads * a.queries; row++) {
        double *const out = (double *)a.out + row * a.width;
        double sum = 0;
        for (size_t key = 0; key < keys_seen(&a, row % a.queries); key++) {
            const size_t start = (row / a.queries * a.keys + key) * a.width;
            double score = 0;
            for (size_t i = 0; i < a.width; i++)
                score += (double)q[row * a.width + i] * (double)k[start + i];
            const double weight = exp(score / sqrt((double)a.width));
            sum += weight;
            for (size_t i = 0; i < a.width; i++)
                out[i] += weight * (double)v[start + i];
        }
        for (size_t i = 0; i < a.width; i++)
            out[i] /= sum;
    }
    free(v);
    free(k);
    free(q);
}

const struct gpulab_problem attention_problem = {.parameters = parameters,
                                                 .describe = describe,
                                                 .shape_inputs = sharpen_queries,
                                                 .reference = reference};
