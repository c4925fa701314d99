/* The softmax of each row: its sizes, its arrays, and what is right. */
#include "variants.h"

#include <math.h>

/* Rows for each way of keeping them in registers, and two that cannot be kept there. */
static const struct gpulab_parameter parameters[] = {
    [M] = {"m", 65536, GPULAB_LIST(1, 7), .is_size = true, .max = MOST_TOKENS},
    [N] = {"n", 4096, GPULAB_LIST(1, 4, 33, 260, 1028, 4092, 4100, 16388), .is_size = true,
           .max = MOST_TOKENS},
    {0}};

union attention_work softmax_of(const size_t values[], void *const arrays[])
{
    return (union attention_work){
        .softmax = {arrays[SCORES], arrays[WEIGHTS], values[M], values[N]}};
}

/* The fast exponential of a difference up to 20 is out by at most 25 epsilons, in the weight and
   again in the sum. Each of the n additions and rescalings loses up to 2 more, either way, so they
   add up as sqrt(n). This allows for 8 times that. */
static void describe(const struct gpulab_settings *settings, struct gpulab_task *task)
{
    const size_t m = settings->values[M], n = settings->values[N];
    GPULAB_ARRAY(task, SCORES, "scores", GPULAB_INPUT, GPULAB_FLOAT, .shape = {m, n});
    GPULAB_ARRAY(task, WEIGHTS, "weights", GPULAB_OUTPUT, GPULAB_FLOAT, .shape = {m, n},
                 .relative_tolerance = (50 + 16 * sqrt((double)n)) * 0x1p-23,
                 .reference_in_doubles = true);
}

/* From 90 to 110, so that a method which does not take off the maximum overflows. */
static void raise_scores(const struct gpulab_settings *settings, void *const arrays[])
{
    float *const scores = arrays[SCORES];
#pragma omp parallel for schedule(static)
    for (size_t i = 0; i < settings->values[M] * settings->values[N]; i++)
        scores[i] = 100 + 10 * scores[i];
}

/* A double holds exp(110), so this is the plain definition. */
static void reference(const struct gpulab_settings *settings, void *const arrays[])
{
    const size_t n = settings->values[N];
#pragma omp parallel for schedule(static)
    for (size_t row = 0; row < settings->values[M]; row++) {
        const float *const scores = (const float *)arrays[SCORES] + row * n;
        double *const weights = (double *)arrays[WEIGHTS] + row * n;
        double sum = 0;
        for (size_t i = 0; i < n; i++) {
            weights[i] = exp((double)scores[i]);
            sum += weights[i];
        }
        for (size_t i = 0; i < n; i++)
            weights[i] /= sum;
    }
}

const struct gpulab_problem softmax_problem = {.parameters = parameters,
                                               .describe = describe,
                                               .shape_inputs = raise_scores,
                                               .reference = reference};
