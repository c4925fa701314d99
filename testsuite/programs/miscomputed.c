/* The problems of matmul, tensor-matmul and attention, with methods that are each wrong in one way.
   The last argument names the fault. */
#include "lab/lab.h"

#include <math.h>
#include <string.h>

extern const struct gpulab_problem float_problem, half_problem, softmax_problem, attention_problem;

enum { M, N, K, HEADS, CAUSAL };

static const char *fault;

static bool has(const char *name)
{
    return strcmp(fault, name) == 0;
}

static float get(const struct work *work, size_t array, size_t i)
{
    const enum gpulab_type type = work->task->arrays[array].type;
    return (float)element_value(type, (const char *)work->host[array] + i * element_size(type));
}

static float as_half(float value)
{
    return (float)gpulab_from_half(gpulab_to_half((double)value));
}

static void put(const struct work *work, size_t array, size_t i, float value)
{
    if (has("one-nan") && i == 77)
        value = NAN;
    if (work->task->arrays[array].type == GPULAB_HALF)
        ((uint16_t *)work->host[array])[i] = gpulab_to_half((double)value);
    else
        ((float *)work->host[array])[i] = value;
}

static void multiply(const struct work *work)
{
    const size_t m = work->parameters[M], n = work->parameters[N], k = work->parameters[K];
    const bool transposed = has("transposed"), rounds_inputs = has("tf32"),
               rounds_sums = has("half-sums");
    for (size_t i = 0; i < m * n; i++) {
        const size_t row = i / n, column = i % n;
        const size_t first = has("one-tile") && row >= 16 && column >= 16 ? 16 : 0;
        const size_t end = has("last-step") ? k - 1 : k;
        float sum = 0;
        for (size_t j = first; j < end; j++) {
            const float a = get(work, 0, row * k + j);
            const float b = get(work, 1, transposed ? column * k + j : j * n + column);
            sum += rounds_inputs ? as_half(a) * as_half(b) : a * b;
            sum = rounds_sums ? as_half(sum) : sum;
        }
        put(work, 2, i, sum);
    }
}

static void softmax(const struct work *work)
{
    const size_t n = work->parameters[N];
    for (size_t start = 0; start < work->parameters[M] * n; start += n) {
        float maximum = 0, sum = 0;
        for (size_t i = 0; i < n - has("last-step"); i++) {
            const float next = has("no-maximum") ? 0 : fmaxf(maximum, get(work, 0, start + i));
            sum *= has("no-rescale") ? 1 : expf(maximum - next);
            sum += expf(get(work, 0, start + i) - next);
            maximum = next;
        }
        for (size_t i = 0; i < n; i++)
            put(work, 1, start + i, expf(get(work, 0, start + i) - maximum) / sum);
    }
}

static void attend_one(const struct work *work, size_t query)
{
    const size_t n = work->parameters[N], width = work->parameters[K];
    const size_t seen = work->parameters[CAUSAL] ? query + 1 + has("sees-ahead") : n;
    const bool transposed = has("transposed");
    float maximum = -INFINITY, sum = 0, results[128] = {0};
    for (size_t key = 0; key < seen - (has("last-step") ? 16 : 0); key++) {
        float score = 0;
        for (size_t i = 0; i < width; i++)
            score += get(work, 0, query * width + i) *
                     get(work, 1, transposed ? i * n + key : key * width + i);
        score /= sqrtf((float)width);
        const float next = fmaxf(maximum, score), fade = expf(maximum - next);
        const float weight = expf(score - next), results_fade = has("no-rescale") ? 1 : fade;
        maximum = next;
        sum = sum * fade + weight;
        for (size_t i = 0; i < width; i++)
            results[i] = results[i] * results_fade + weight * get(work, 2, key * width + i);
    }
    for (size_t i = 0; i < width; i++)
        put(work, 3, query * width + i, results[i] / sum);
}

static void attend(const struct work *work)
{
    for (size_t query = 0; query < work->parameters[M]; query++)
        attend_one(work, query);
}

enum { FLOATS = 1 << 0, HALVES = 1 << 1, SOFTMAX = 1 << 2, ATTENTION = 1 << 3 };

static const struct experiment experiments[] = {
    {.name = "floats", .title = "", .explanation = "", .problem = &float_problem},
    {.name = "halves", .title = "", .explanation = "", .problem = &half_problem},
    {.name = "softmax", .title = "", .explanation = "", .problem = &softmax_problem},
    {.name = "attention", .title = "", .explanation = ""},
    {0}};

static const struct variant variants[] = {{"cpu", FLOATS | HALVES, "", ON_CPU, .run = multiply},
                                          {"cpu", SOFTMAX, "", ON_CPU, .run = softmax},
                                          {"cpu", ATTENTION, "", ON_CPU, .run = attend},
                                          {0}};

int main(int argc, char **argv)
{
    fault = argv[--argc];
    argv[argc] = NULL;
    /* The options are those of attention, whose k is too short for a product. */
    struct gpulab_parameter parameters[CAUSAL + 2];
    memcpy(parameters, attention_problem.parameters, sizeof parameters);
    parameters[K].max = 0;
    struct gpulab_problem problem = attention_problem;
    problem.parameters = parameters;
    const struct lab lab = {.name = "miscomputed",
                            .title = "Miscomputed",
                            .question = "Is a wrong product noticed?",
                            .examples = "  miscomputed --experiment floats --m 32 --n 32 last-step",
                            .problem = problem,
                            .experiments = experiments,
                            .variants = variants};
    return lab_main(&lab, argc, argv);
}
