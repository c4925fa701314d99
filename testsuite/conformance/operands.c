/* Random bits almost never make a tie, a cancellation or a subnormal result, which is where
   arithmetic goes wrong. So the cases are every pair of edge values, and then random numbers that
   lean towards such trouble. */
#include "operands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const struct kind kinds[] = {
    {"f16", 16, 1, 10, 0},      {"f16x2", 16, 2, 10, 0},      {"bf16", 16, 1, 7, 0},
    {"bf16x2", 16, 2, 7, 0},    {"f32", 32, 1, 23, 0},        {"tf32", 32, 1, 23, 0},
    {"f64", 64, 1, 52, 0},      {"pred", 32, 1, 0, 1},        {"carry", 32, 1, 0, 1},
    {"lane", 32, 1, 0, 31},     {"byte", 32, 1, 0, 255},      {"count", 32, 1, 0, UINT32_MAX},
    {"u16x2", 16, 2, 0, 0},     {"s16x2", 16, 2, 0, 0},       {"e4m3x2", 8, 2, 3, 0},
    {"e5m2x2", 8, 2, 2, 0},     {"e4m3x4", 8, 4, 3, 0},       {"e5m2x4", 8, 4, 2, 0},
    {"smallf32", 32, 1, 23, 0}, {"smallf16x2", 16, 2, 10, 0},
};
static const struct kind integers[] = {
    {"16", 16, 1, 0, 0}, {"32", 32, 1, 0, 0}, {"64", 64, 1, 0, 0}};

const struct kind *kind_of(const struct form *form, unsigned slot)
{
    const char *word = form->kinds;
    for (; slot > 0; slot--)
        word += strcspn(word, " ") + 1;
    const size_t length = strcspn(word, " ");
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strlen(kinds[i].name) == length && strncmp(kinds[i].name, word, length) == 0)
            return &kinds[i];
    return &integers[atoi(word + 1) / 32]; /* a byte has a register of 16 bits */
}

static uint64_t ones(unsigned count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static int bias_of(const struct kind *kind)
{
    return (int)ones(kind->bits - kind->fraction_bits - 2);
}

double value_of(uint64_t bits, const struct kind *kind)
{
    const int field = (int)((bits & ones(kind->bits - 1)) >> kind->fraction_bits);
    const double fraction =
        ldexp((double)(bits & ones(kind->fraction_bits)), -(int)kind->fraction_bits);
    double size = ldexp(fraction + (field > 0), field + (field == 0) - bias_of(kind));
    if (field > 2 * bias_of(kind))
        size = fraction == 0 ? HUGE_VAL : (double)NAN;
    return bits >> (kind->bits - 1) & 1 ? -size : size;
}

/* For zero and normal numbers. Digits that do not fit are dropped. */
static uint64_t bits_of(double value, const struct kind *kind)
{
    int exponent;
    const uint64_t digits =
        (uint64_t)ldexp(frexp(fabs(value), &exponent), (int)kind->fraction_bits + 1);
    const uint64_t size =
        ((uint64_t)(exponent - 2 + bias_of(kind)) << kind->fraction_bits) + digits;
    return value == 0 ? 0 : (size | (uint64_t)(value < 0) << (kind->bits - 1)) & ones(kind->bits);
}

/* SplitMix64. No expression calls it twice, as compilers may order such calls differently. */
static uint64_t next(uint64_t *state)
{
    uint64_t x = *state += 0x9E3779B97F4A7C15;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

enum edge {
    ZERO,
    MINUS_ZERO,
    ONE,
    MINUS_ONE,
    TOP,
    BOTTOM,
    QUIET,
    SIGNALLING,
    TINY,
    MINUS_TINY,
    EDGES = 20
};

static uint64_t edge_value(const struct kind *kind, size_t edge)
{
    const uint64_t sign = UINT64_C(1) << (kind->bits - 1);
    if (kind->limit) {
        static const uint32_t counts[EDGES] = {0,  32, 1,  UINT32_MAX, 31,  33,        63,
                                               64, 2,  15, 16,         17,  65,        8,
                                               24, 5,  7,  255,        256, 0xFFFFFFFD};
        return counts[edge] & kind->limit;
    }
    if (!kind->fraction_bits) {
        const uint64_t edges[EDGES] = {0,
                                       sign,
                                       1,
                                       UINT64_MAX,
                                       sign - 1,
                                       sign + 1,
                                       0x0123456789ABCDEF,
                                       UINT64_MAX - 6,
                                       2,
                                       0x7F,
                                       0x80,
                                       0xFF,
                                       0x100,
                                       0x7FFF,
                                       0x8000,
                                       0xFFFF,
                                       0x800000,
                                       0x7FFFFFFF,
                                       0x80000000,
                                       0xFFFFFFFF};
        return edges[edge] & ones(kind->bits);
    }
    const uint64_t unit = UINT64_C(1) << kind->fraction_bits, infinity = sign - unit;
    const uint64_t one = (uint64_t)bias_of(kind) * unit;
    const uint64_t edges[EDGES] = {0,
                                   sign,
                                   one,
                                   sign | one,
                                   infinity,
                                   sign | infinity,
                                   infinity + unit / 2 + 5,
                                   sign | (infinity + unit / 4 + 3),
                                   1,
                                   sign | (unit - 1),
                                   unit,
                                   infinity - 1,
                                   sign | (infinity - 1),
                                   one + 1,
                                   one - 1,
                                   one - unit,              /* 0.5 */
                                   sign | (one + unit / 2), /* -1.5 */
                                   one + unit + unit / 4,   /* 2.5 */
                                   one - (kind->fraction_bits + 1) *
                                             unit, /* half of the last place of 1 */
                                   one + (kind->bits == 16 ? 15 : 31) * unit};
    return edges[edge];
}

/* Often the last few bits are all zeros, all ones, or just half way. */
static uint64_t random_digits(unsigned count, uint64_t *state)
{
    const uint64_t digits = next(state) & ones(count),
                   tail = ones((unsigned)(next(state) % (count + 1)));
    const uint64_t styles[] = {digits, digits & ~tail, digits | tail,
                               (digits & ~tail) | (tail ^ tail >> 1)};
    return styles[next(state) % COUNT_OF(styles)];
}

static uint64_t random_real(const struct kind *kind, uint64_t *state)
{
    /* Near 1, among the integers, anywhere, and at the ends of its own range, f16's and f32's. */
    const int bias = bias_of(kind);
    const struct {
        int first, count;
    } ranges[] = {{-3, 7},
                  {-3, 7},
                  {-1, 18},
                  {0, 66},
                  {-bias, 2 * bias + 1},
                  {-bias, 4},
                  {bias - 2, 3},
                  {-bias / 2 - 12, 14},
                  {-26, 14},
                  {-151, 27},
                  {126, 3}};
    const size_t range = next(state) % COUNT_OF(ranges);
    int exponent = ranges[range].first + (int)(next(state) % (unsigned)ranges[range].count);
    if (exponent < -bias || exponent > bias)
        exponent %= 8;
    const uint64_t sign = next(state) & UINT64_C(1) << (kind->bits - 1);
    return sign | (uint64_t)(exponent + bias) << kind->fraction_bits |
           random_digits(kind->fraction_bits, state);
}

/* Around the range of the 8-bit formats: a number of four digits, which is often a tie, or a
   neighbour of that number. */
static uint64_t small_real(const struct kind *kind, uint64_t *state)
{
    const uint64_t style = next(state);
    const int bias = bias_of(kind), exponent = (int)(next(state) % 37) - 19;
    const int field = bias + (exponent < -bias || exponent > bias ? exponent % 10 : exponent);
    const uint64_t size = ((uint64_t)field << 4 | (style >> 8 & 15)) << (kind->fraction_bits - 4);
    const uint64_t nudge = style & 2 ? 0 : (style >> 16) % 3 - 1;
    return (style & 1) << (kind->bits - 1) | ((size + nudge) & ones(kind->bits - 1));
}

static uint64_t random_value(const struct kind *kind, uint64_t *state)
{
    if (strncmp(kind->name, "small", 5) == 0 && next(state) % 8)
        return small_real(kind, state);
    if (kind->fraction_bits)
        return random_real(kind, state);
    const uint64_t style = next(state);
    if (kind->limit)
        return (style % 8 ? (style >> 8) % 40 : (style >> 8) % 140 - 70) & kind->limit;
    const uint64_t size =
        random_digits(style & 1 ? kind->bits : (unsigned)(style >> 8) % kind->bits + 1, state);
    return (style & 2 ? 0 - size : size) & ones(kind->bits);
}

/* b close to a or to -a, or c close to -a * b. */
static uint64_t related_value(const struct kind *kind, const uint64_t *earlier, unsigned source,
                              uint64_t *state)
{
    const uint64_t style = next(state), nudge = style % 2 ? 0 : (style >> 8) % 5 - 2;
    uint64_t value = earlier[0] ^ (style % 3 ? 0 : UINT64_C(1) << (kind->bits - 1));
    if (source == 2 && kind->fraction_bits) {
        const double product = value_of(earlier[0], kind) * value_of(earlier[1], kind);
        value = isfinite(product) ? bits_of(-product, kind) : value;
    }
    return (value + nudge) & ones(kind->bits);
}

static uint64_t scalar_value(const struct kind *kind, size_t n, const uint64_t *earlier,
                             unsigned source, unsigned sources, uint64_t *state)
{
    /* The cases that the manual says least about. */
    static const uint8_t chosen[CHOSEN_CASES][3] = {{QUIET, ONE, ONE},
                                                    {SIGNALLING, ONE, ZERO},
                                                    {ONE, SIGNALLING, ONE},
                                                    {QUIET, SIGNALLING, ONE},
                                                    {SIGNALLING, QUIET, ONE},
                                                    {ONE, QUIET, SIGNALLING},
                                                    {QUIET, ONE, SIGNALLING},
                                                    {TOP, BOTTOM, TOP},
                                                    {BOTTOM, ZERO, ONE},
                                                    {ZERO, ZERO, MINUS_ZERO},
                                                    {ONE, ZERO, MINUS_ONE},
                                                    {MINUS_ZERO, MINUS_ONE, ZERO},
                                                    {MINUS_ZERO, ZERO, MINUS_ZERO},
                                                    {MINUS_ONE, ONE, ONE},
                                                    {TINY, ONE, TINY},
                                                    {MINUS_TINY, TINY, ZERO}};
    if (kind->bits == 8) /* there are few enough to try them all */
        return n % 256;
    if (n < CHOSEN_CASES)
        return edge_value(kind, chosen[n][source % 3]);
    n -= CHOSEN_CASES;
    if (n < (sources > 1 ? EDGES * EDGES : EDGES))
        return edge_value(kind, source == 0   ? n % EDGES
                                : source == 1 ? n / EDGES
                                              : next(state) % EDGES);
    if (source > 0 && !kind->limit && next(state) % 4 == 0)
        return related_value(kind, earlier, source, state);
    return random_value(kind, state);
}

/* All 64 bits are filled, as a slot may be a part of a matrix in memory. */
static uint64_t matrix_values(const struct kind *kind, enum values values, uint64_t *state)
{
    const double smallest = fmax(0x1p-14, kind->bits == 8 ? ldexp(1, 1 - bias_of(kind)) : 0);
    uint64_t cell = 0;
    for (unsigned shift = 0; shift < 64; shift += kind->bits) {
        const uint64_t random = next(state);
        const double value =
            values == FRACTIONS ? ldexp((double)(random >> 11), -52) - 1 : (double)(random % 9) - 4;
        if (kind->fraction_bits)
            cell |= (bits_of(fabs(value) < smallest ? 0 : value, kind)) << shift;
        else /* near the ends of the range, a sum overflows */
            cell |= (random % 8 ? random >> 16 & ones(kind->bits)
                                : edge_value(kind, (random >> 8) % EDGES))
                    << shift;
    }
    return cell;
}

/* fma.oob looks for the NaN with which a tensor copy fills what is out of bounds. */
static uint64_t with_filling(const struct kind *kind, uint64_t value, uint64_t *state)
{
    static const uint16_t near_filling[] = {0x7FF7, 0x7FF7, 0xFFF7, 0x7FF6};
    for (unsigned shift = 0; shift < 16 * kind->count; shift += 16) {
        const uint64_t choice = next(state) % 32;
        if (choice < COUNT_OF(near_filling))
            value = (value & ~(ones(16) << shift)) | (uint64_t)near_filling[choice] << shift;
    }
    return value;
}

void make_operands(struct batch batch, const struct form *form, uint64_t seed)
{
    const unsigned sources = form->slots - form->result_slots;
    const bool tests_filling = strstr(form->name, ".oob");
    const struct kind *kind[MOST_SLOTS];
    for (unsigned source = 0; source < sources; source++)
        kind[source] = kind_of(form, form->result_slots + source);
    for (size_t n = 0; n < CASES; n++) {
        uint64_t made[MOST_SLOTS] = {0};
        for (unsigned source = 0; source < sources; source++) {
            uint64_t value;
            if (form->values != EDGE_VALUES) {
                value = matrix_values(kind[source], form->values, &seed);
            } else {
                value = scalar_value(kind[source], n, made, source, sources, &seed);
                if (kind[source]->count == 2)
                    value |= scalar_value(kind[source], CASES - 1 - n, made, source, sources, &seed)
                             << kind[source]->bits;
                if (tests_filling)
                    value = with_filling(kind[source], value, &seed);
            }
            *cell_of(batch, form, form->result_slots + source, n) = made[source] = value;
        }
    }
}
