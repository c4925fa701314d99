#include "problem/elements.h"

#include "base/program.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static const struct {
    size_t size;
    int digits; /* 0 for integers */
    bool is_signed;
} types[TYPE_COUNT] = {
    [GPULAB_FLOAT] = {4, 9, false},  [GPULAB_DOUBLE] = {8, 17, false},
    [GPULAB_HALF] = {2, 5, false},   [GPULAB_BFLOAT16] = {2, 4, false},
    [GPULAB_UINT8] = {1, 0, false},  [GPULAB_INT8] = {1, 0, true},
    [GPULAB_UINT16] = {2, 0, false}, [GPULAB_INT16] = {2, 0, true},
    [GPULAB_UINT32] = {4, 0, false}, [GPULAB_INT32] = {4, 0, true},
    [GPULAB_UINT64] = {8, 0, false}, [GPULAB_INT64] = {8, 0, true},
};

size_t element_size(enum gpulab_type type)
{
    return types[type].size;
}

bool is_floating(enum gpulab_type type)
{
    return types[type].digits > 0;
}

bool is_signed_integer(enum gpulab_type type)
{
    return types[type].is_signed;
}

uint64_t integer_bits(enum gpulab_type type, const void *element)
{
    const size_t size = element_size(type);
    const uint64_t bits = size == 1   ? *(const uint8_t *)element
                          : size == 2 ? *(const uint16_t *)element
                          : size == 4 ? *(const uint32_t *)element
                                      : *(const uint64_t *)element;
    const uint64_t sign = (uint64_t)is_signed_integer(type) << (8 * size - 1);
    return (bits ^ sign) - sign;
}

double element_value(enum gpulab_type type, const void *element)
{
    switch (type) {
    case GPULAB_FLOAT:
        return (double)*(const float *)element;
    case GPULAB_DOUBLE:
        return *(const double *)element;
    case GPULAB_HALF:
        return gpulab_from_half(*(const uint16_t *)element);
    case GPULAB_BFLOAT16:
        return gpulab_from_bfloat16(*(const uint16_t *)element);
    default:
        return is_signed_integer(type) ? (double)(int64_t)integer_bits(type, element)
                                       : (double)integer_bits(type, element);
    }
}

struct label element_label(enum gpulab_type type, const void *element)
{
    struct label label;
    if (is_floating(type))
        snprintf(label.text, sizeof label.text, "%.*g", types[type].digits,
                 element_value(type, element));
    else if (is_signed_integer(type))
        snprintf(label.text, sizeof label.text, "%" PRId64, (int64_t)integer_bits(type, element));
    else
        snprintf(label.text, sizeof label.text, "%" PRIu64, integer_bits(type, element));
    return label;
}

/* ---- Floats of 16 bits: a sign, then the exponent, then the fraction ---- */

enum { SIGN_BIT = 0x8000, HALF_FRACTION_BITS = 10, BFLOAT16_FRACTION_BITS = 7 };

/* Many times quicker than ldexp(), which counts over the millions of elements of a matrix. */
static double power_of_two(int exponent)
{
    const union {
        uint64_t bits;
        double value;
    } power = {(uint64_t)(exponent + 1023) << 52};
    return power.value;
}

static uint16_t to_16_bits(double value, int fraction_bits)
{
    const int top_exponent = (SIGN_BIT >> fraction_bits) - 1; /* of infinity and NaN */
    const int bias = top_exponent / 2;
    const int sign = signbit(value) ? SIGN_BIT : 0;
    if (isnan(value))
        return SIGN_BIT - 1;
    if (fabs(value) >= power_of_two(bias + 1))
        return (uint16_t)(sign | top_exponent << fraction_bits);

    /* The rounded number includes the leading 1, which adds one to the exponent's field. So a
       subnormal, which has none, and a fraction that rounds up to 2 both come out right. */
    const int exponent = ilogb(fmax(fabs(value), power_of_two(1 - bias)));
    const int rounded = (int)nearbyint(fabs(value) * power_of_two(fraction_bits - exponent));
    return (uint16_t)(sign | (((exponent + bias - 1) << fraction_bits) + rounded));
}

static double from_16_bits(uint16_t bits, int fraction_bits)
{
    const int top_exponent = (SIGN_BIT >> fraction_bits) - 1;
    const int bias = top_exponent / 2;
    const int field = bits >> fraction_bits & top_exponent;
    const int fraction = bits & ((1 << fraction_bits) - 1);
    double size = fraction ? (double)NAN : HUGE_VAL;
    if (field == 0)
        size = fraction * power_of_two(1 - bias - fraction_bits);
    else if (field < top_exponent)
        size = (fraction + (1 << fraction_bits)) * power_of_two(field - bias - fraction_bits);
    return bits & SIGN_BIT ? -size : size;
}

uint16_t gpulab_to_half(double value)
{
    return to_16_bits(value, HALF_FRACTION_BITS);
}

uint16_t gpulab_to_bfloat16(double value)
{
    return to_16_bits(value, BFLOAT16_FRACTION_BITS);
}

double gpulab_from_half(uint16_t bits)
{
    return from_16_bits(bits, HALF_FRACTION_BITS);
}

double gpulab_from_bfloat16(uint16_t bits)
{
    return from_16_bits(bits, BFLOAT16_FRACTION_BITS);
}

float *halves_as_floats(const uint16_t *halves, size_t count)
{
    float *const floats = allocate(count, sizeof *floats);
    for (size_t i = 0; i < count; i++)
        floats[i] = (float)gpulab_from_half(halves[i]);
    return floats;
}
