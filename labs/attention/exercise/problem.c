#include "problem.h"

#include <math.h>

enum { M, N };                        /* the parameters */
enum { QUERIES, KEYS, OUT, SCRATCH }; /* the arrays */
enum { WIDTH = 4 };

static const struct gpulab_parameter parameters[] = {
    [M] = {"m", 8192, GPULAB_LIST(1, 7, 67), .is_size = true, .help = "queries", .max = 1 << 15,
           .drawn_values = {2, 200}, .large_value = 1031},
    [N] = {"n", 8192, GPULAB_LIST(1, 5, 32, 300), .is_size = true, .help = "keys", .max = 1 << 15,
           .drawn_values = {2, 200}, .large_value = 1033},
    {0}};

/* A score below 200 is rounded four times, by up to 2^-17 each, and so is the result. The sum's n
   additions each lose up to 2^-24 of it, and its logarithm is out by the same. */
static void describe(const struct gpulab_settings *settings, struct gpulab_task *task)
{
    const size_t m = settings->values[M], n = settings->values[N];
    GPULAB_ARRAY(task, QUERIES, "queries", GPULAB_INPUT, GPULAB_FLOAT, .shape = {m, WIDTH});
    GPULAB_ARRAY(task, KEYS, "keys", GPULAB_INPUT, GPULAB_FLOAT, .shape = {n, WIDTH});
    GPULAB_ARRAY(task, OUT, "out", GPULAB_OUTPUT, GPULAB_FLOAT, .count = m,
                 .tolerance = 16 * 0x1p-17 + (double)n * 0x1p-24);
    GPULAB_ARRAY(task, SCRATCH, "scratch", GPULAB_SCRATCH, GPULAB_FLOAT, .shape = {m, n});
    task->operations = 2.0 * WIDTH * (double)m * (double)n; /* of the scores alone */
    task->precision = GPULAB_FP32;
}

static void shape_inputs(const struct gpulab_settings *settings, void *const arrays[])
{
    float *const queries = arrays[QUERIES];
    for (size_t i = 0; i < settings->values[M] * WIDTH; i++)
        queries[i] *= 50;
}

/* A double holds exp(200). */
static void reference(const struct gpulab_settings *settings, void *const arrays[])
{
    const float *const queries = arrays[QUERIES], *const keys = arrays[KEYS];
    float *const out = arrays[OUT];
#pragma omp parallel for
    for (size_t i = 0; i < settings->values[M]; i++) {
        double sum = 0;
        for (size_t j = 0; j < settings->values[N]; j++) {
            double score = 0;
            for (size_t c = 0; c < WIDTH; c++)
                score += (double)queries[i * WIDTH + c] * (double)keys[j * WIDTH + c];
            sum += exp(score);
        }
        out[i] = (float)log(sum);
    }
}

static void run(const struct exercise_call *call)
{
    log_sum_exp((struct scoring){call->arrays[QUERIES], call->arrays[KEYS], call->arrays[OUT],
                                 call->arrays[SCRATCH], call->parameters[M], call->parameters[N]},
                call->streams[0]);
}

const struct exercise gpulab_exercise = {
    .title = "The logarithm of a sum of exponentials",
    .kind = EXERCISE_KERNEL,
    .problem = {.parameters = parameters,
                .describe = describe,
                .shape_inputs = shape_inputs,
                .reference = reference},
    .run = run,
    .stream_rule = EXERCISE_ORDERED_STREAMS,
};
