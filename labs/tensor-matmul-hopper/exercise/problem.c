#include "problem.h"

#include <math.h>
#include <stdlib.h>

enum { M, N, K, VALUES };              /* the parameters */
enum { QUESTIONS, DOCUMENTS, SCORES }; /* the arrays */
enum { SMALL, LARGE };

static const struct gpulab_parameter parameters[] = {
    [M] = {"m", 4096, GPULAB_LIST(1, 129), .is_size = true, .help = "questions", .max = 1 << 15,
           .drawn_values = {2, 128}},
    [N] = {"n", 4096, GPULAB_LIST(2, 70), .is_size = true, .help = "documents", .max = 1 << 15,
           .multiple_of = 2, .drawn_values = {2, 128}},
    [K] = {"k", 2048, GPULAB_LIST(8, 136), .is_size = true, .help = "halves in each row",
           .max = 1 << 15, .multiple_of = 8, .drawn_values = {8, 320}},
    [VALUES] = {"values", SMALL, GPULAB_LIST(SMALL), .help = "of the halves",
                .words = (const char *const[]){"small", "large", NULL}},
    {0}};

/* Large values; 13 steps of 64, which go round a ring of four stages more than three times; whole
   tiles, with too many scores for an index of 16 bits; tiles that the edges cut, both ways; and
   more than 128 steps. */
static const char own_cases[] = "m=9 n=10 k=24 values=large, m=70 n=18 k=776, m=384 n=256 k=64,"
                                "m=130 n=514 k=72, m=2 n=2 k=8264";

/* A large value is near the largest half, so that no half holds a product. */
static double magnitude_of(const struct gpulab_settings *settings)
{
    return settings->values[VALUES] == LARGE ? 0x1p15 : 1;
}

/* The products are exact. A sum of k small ones stays below 4 * sqrt(k), which is 12 standard
   deviations. Each addition loses at most 2^-23 of that, even if it is cut short and not rounded.
   A sum that is kept in half loses far more. */
static void describe(const struct gpulab_settings *settings, struct gpulab_task *task)
{
    const size_t m = settings->values[M], n = settings->values[N], k = settings->values[K];
    const double largest_sum =
        4 * sqrt((double)k) * magnitude_of(settings) * magnitude_of(settings);
    GPULAB_ARRAY(task, QUESTIONS, "questions", GPULAB_INPUT, GPULAB_HALF, .shape = {m, k});
    GPULAB_ARRAY(task, DOCUMENTS, "documents", GPULAB_INPUT, GPULAB_HALF, .shape = {n, k});
    GPULAB_ARRAY(task, SCORES, "scores", GPULAB_OUTPUT, GPULAB_FLOAT, .shape = {m, n},
                 .tolerance = (double)k * 0x1p-23 * largest_sum);
    task->operations = 2.0 * (double)m * (double)n * (double)k;
    task->precision = GPULAB_TENSOR_FP16;
}

static size_t halves_in(const struct gpulab_settings *settings, size_t input)
{
    return settings->values[input == QUESTIONS ? M : N] * settings->values[K];
}

static void shape_inputs(const struct gpulab_settings *settings, void *const arrays[])
{
    if (settings->values[VALUES] == SMALL)
        return;
    for (size_t input = QUESTIONS; input <= DOCUMENTS; input++) {
        uint16_t *const halves = arrays[input];
        for (size_t i = 0; i < halves_in(settings, input); i++)
            halves[i] = gpulab_to_half(magnitude_of(settings) * gpulab_from_half(halves[i]));
    }
}

static float *widened(const uint16_t *halves, size_t count)
{
    float *const floats = calloc(count, sizeof *floats);
    if (!floats)
        abort();
    for (size_t i = 0; i < count; i++)
        floats[i] = (float)gpulab_from_half(halves[i]);
    return floats;
}

static void reference(const struct gpulab_settings *settings, void *const arrays[])
{
    enum { BAND = 16 }; /* of questions, which stay in the cache while the documents go by */
    const size_t m = settings->values[M], n = settings->values[N], k = settings->values[K];
    float *const questions = widened(arrays[QUESTIONS], halves_in(settings, QUESTIONS));
    float *const documents = widened(arrays[DOCUMENTS], halves_in(settings, DOCUMENTS));
    float *const scores = arrays[SCORES];
#pragma omp parallel for
    for (size_t first = 0; first < m; first += BAND) {
        for (size_t j = 0; j < n; j++) {
            for (size_t i = first; i < first + BAND && i < m; i++) {
                float sum = 0;
#pragma omp simd reduction(+ : sum)
                for (size_t c = 0; c < k; c++)
                    sum += questions[i * k + c] * documents[j * k + c];
                scores[i * n + j] = sum;
            }
        }
    }
    free(questions);
    free(documents);
}

static void run(const struct exercise_call *call)
{
    const size_t *const sizes = call->parameters;
    score_all((struct search){call->arrays[QUESTIONS], call->arrays[DOCUMENTS],
                              call->arrays[SCORES], sizes[M], sizes[N], sizes[K]},
              call->streams[0]);
}

const struct exercise gpulab_exercise = {
    .title = "Score long documents, on Hopper",
    .kind = EXERCISE_KERNEL,
    .problem = {.parameters = parameters,
                .describe = describe,
                .shape_inputs = shape_inputs,
                .reference = reference},
    .run = run,
    .stream_rule = EXERCISE_ORDERED_STREAMS,
    .own_cases = own_cases,
};
