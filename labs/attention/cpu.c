/* Both problems in floats, a row at a time. A row of scores fits in a CPU's cache, so it has no
   need of the online softmax. */
#include "variants.h"

#include <math.h>
#include <stdlib.h>

static void softmax_of_row(const float *in, float *out, size_t count)
{
    float maximum = -INFINITY, sum = 0;
#pragma omp simd reduction(max : maximum)
    for (size_t i = 0; i < count; i++)
        maximum = in[i] > maximum ? in[i] : maximum;
    for (size_t i = 0; i < count; i++) {
        out[i] = expf(in[i] - maximum);
        sum += out[i];
    }
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        out[i] /= sum;
}

static void softmax(const struct work *work, bool threads)
{
    const struct softmax s = softmax_of(work->parameters, work->host).softmax;
#pragma omp parallel for schedule(static) if (threads)
    for (size_t row = 0; row < s.rows; row++)
        softmax_of_row(s.in + row * s.columns, s.out + row * s.columns, s.columns);
}

static void attend(const float *query, const float *k, const float *v, uint16_t *out, size_t keys,
                   size_t width)
{
    float *const weights = allocate(keys, sizeof *weights);
    for (size_t key = 0; key < keys; key++) {
        float score = 0;
#pragma omp simd reduction(+ : score)
        for (size_t i = 0; i < width; i++)
            score += query[i] * k[key * width + i];
        weights[key] = score / sqrtf((float)width);
    }
    softmax_of_row(weights, weights, keys);

    float sums[WIDEST_HEAD] = {0};
    for (size_t key = 0; key < keys; key++) {
#pragma omp simd
        for (size_t i = 0; i < width; i++)
            sums[i] += weights[key] * v[key * width + i];
    }
    for (size_t i = 0; i < width; i++)
        out[i] = gpulab_to_half((double)sums[i]);
    free(weights);
}

static void attention(const struct work *work, bool threads)
{
    const struct attention a = attention_of(work->parameters, work->host).attention;
    float *const q = halves_as_floats(a.q, a.heads * a.queries * a.width);
    float *const k = halves_as_floats(a.k, a.heads * a.keys * a.width);
    float *const v = halves_as_floats(a.v, a.heads * a.keys * a.width);
#pragma omp parallel for schedule(static, 16) if (threads)
    for (size_t row = 0; row < a.heads * a.queries; row++) {
        const size_t head_start = row / a.queries * a.keys * a.width;
        attend(q + row * a.width, k + head_start, v + head_start, (uint16_t *)a.out + row * a.width,
               keys_seen(&a, row % a.queries), a.width);
    }
    free(v);
    free(k);
    free(q);
}

void run_softmax_cpu(const struct work *work)
{
    softmax(work, false);
}

void run_softmax_cpu_threads(const struct work *work)
{
    softmax(work, true);
}

void run_attention_cpu(const struct work *work)
{
    attention(work, false);
}

void run_attention_cpu_threads(const struct work *work)
{
    attention(work, true);
}
