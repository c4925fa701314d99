#include "problem/inputs.h"

#include "problem/elements.h"

/* Smaller arrays are not worth waking other threads for. */
enum { PARALLEL_FROM = 1 << 14, FEW_VALUES = 16 };

/* A build for the simulator inlines nothing unasked, and a profile fills arrays of full size. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

const char *distribution_name(enum gpulab_distribution distribution)
{
    static const char *const names[DISTRIBUTION_END] = {[GPULAB_UNIFORM] = "uniform",
                                                        [GPULAB_ALL_EQUAL] = "all-equal",
                                                        [GPULAB_SORTED] = "sorted",
                                                        [GPULAB_SKEWED] = "skewed",
                                                        [GPULAB_FEW_DISTINCT] = "few-distinct"};
    return names[distribution];
}

/* The SplitMix64 generator's nth output. It needs no earlier one, so threads can share the work. */
ALWAYS_INLINE uint64_t random_bits(uint64_t seed, uint64_t n)
{
    uint64_t bits = seed + (n + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

uint64_t gpulab_random(uint64_t seed, uint64_t n)
{
    return random_bits(seed, n);
}

/* A floating-point value is made of as many of the top bits as its type holds exactly. An integer
   is the lowest bits. */
ALWAYS_INLINE void store(enum gpulab_type type, void *data, size_t i, uint64_t bits)
{
    switch (type) {
    case GPULAB_FLOAT:
        ((float *)data)[i] = (float)(int32_t)(bits >> 40) * 0x1p-23F - 1;
        break;
    case GPULAB_DOUBLE:
        ((double *)data)[i] = (double)(int64_t)(bits >> 11) * 0x1p-52 - 1;
        break;
    case GPULAB_HALF:
        ((uint16_t *)data)[i] = gpulab_to_half((double)(bits >> 53) * 0x1p-10 - 1);
        break;
    case GPULAB_BFLOAT16:
        ((uint16_t *)data)[i] = gpulab_to_bfloat16((double)(bits >> 56) * 0x1p-7 - 1);
        break;
    case GPULAB_UINT8:
    case GPULAB_INT8:
        ((uint8_t *)data)[i] = (uint8_t)bits;
        break;
    case GPULAB_UINT16:
    case GPULAB_INT16:
        ((uint16_t *)data)[i] = (uint16_t)bits;
        break;
    case GPULAB_UINT32:
    case GPULAB_INT32:
        ((uint32_t *)data)[i] = (uint32_t)bits;
        break;
    case GPULAB_UINT64:
    case GPULAB_INT64:
        ((uint64_t *)data)[i] = bits;
        break;
    }
}

/* Each element is drawn from its own slice of the range, so they rise with no sorting. The range's
   ends are random too, or a long array of a narrow type would be the same for every seed. */
static uint64_t rising_bits(enum gpulab_type type, uint64_t key, size_t i, size_t count)
{
    const uint64_t low = random_bits(~key, 0) / 8;
    const uint64_t high = UINT64_MAX - random_bits(~key, 1) / 8;
    const uint64_t slice = (high - low) / count;
    const uint64_t rank = low + i * slice + random_bits(key, i) % slice;
    if (is_floating(type))
        return rank;
    const uint64_t sign = (uint64_t)is_signed_integer(type) << 63;
    return (rank ^ sign) >> (64 - 8 * element_size(type));
}

ALWAYS_INLINE uint64_t draw(enum gpulab_distribution distribution, enum gpulab_type type,
                            uint64_t key, size_t i, size_t count)
{
    const uint64_t bits = random_bits(key, i);
    switch (distribution) {
    case GPULAB_ALL_EQUAL:
        return random_bits(~key, 0);
    case GPULAB_SORTED:
        return rising_bits(type, key, i, count);
    case GPULAB_SKEWED:
        return random_bits(bits, 0) % 2 ? random_bits(~key, 0) : bits;
    case GPULAB_FEW_DISTINCT:
        return random_bits(~key, bits % FEW_VALUES);
    default:
        return bits;
    }
}

void fill_inputs(enum gpulab_distribution distribution, enum gpulab_type type, void *data,
                 size_t count, uint64_t seed, size_t sequence)
{
    /* The inputs tell nothing of the seed's upper half, which is left for check()'s choices. */
    const uint64_t key = random_bits(seed & UINT32_MAX, sequence);
#pragma omp parallel for schedule(static) if (count > PARALLEL_FROM)
    for (size_t i = 0; i < count; i++)
        store(type, data, i, draw(distribution, type, key, i, count));
}

void fill_random(enum gpulab_type type, void *data, size_t count, uint64_t seed, size_t sequence)
{
    fill_inputs(GPULAB_UNIFORM, type, data, count, seed, sequence);
}
