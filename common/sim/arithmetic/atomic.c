/* What an atomic instruction leaves in memory. Making it indivisible is the caller's job. */
#include "arithmetic.h"

#include "rounding.h"
#include "sim/formulas/formats.h"

enum action { ADD, MIN, MAX, AND, OR, XOR, INC, DEC, EXCH, CAS };

static bool is_of_halves(enum type type)
{
    return type == F16 || type == F16X2 || type == BF16 || type == BF16X2;
}

int decode_atomic_action(struct form *form)
{
    const int action = form_take_one_of(form, "add min max and or xor inc dec exch cas");
    const enum type type = form->type_count == 1 ? form->types[0] : NO_TYPE;
    const bool is_integer = type == U32 || type == S32 || type == U64 || type == S64;
    bool exists;
    switch (action) {
    case ADD:
        exists = is_integer || type == F32 || type == F64 ||
                 ((form->is_for_hopper ? is_of_halves(type) : element_type(type) == F16) &&
                  form_take(form, "noftz"));
        break;
    case MIN:
    case MAX:
        exists = is_integer || (is_of_halves(type) && form->is_for_hopper);
        if (exists && !is_integer)
            form_take(form, "noftz");
        break;
    case INC:
    case DEC:
        exists = type == U32;
        break;
    default:
        exists = type == B32 || type == B64 || (type == B16 && action == CAS);
    }
    return exists ? action : -1;
}

static uint64_t half_sum(uint64_t a, uint64_t b)
{
    return float_to_half(half_to_float((uint32_t)a) + half_to_float((uint32_t)b));
}

/* A number wins over a NaN, and -0 counts as less than +0. */
static float extreme(int action, float x, float y)
{
    const bool x_is_less = x == y ? signbit(x) : x < y;
    return isnan(y) || (!isnan(x) && x_is_less == (action == MIN)) ? x : y;
}

/* For f16, bf16 and their pairs. */
static uint64_t on_halves(int action, enum type type, uint64_t a, uint64_t b)
{
    const bool is_half = type == F16 || type == F16X2;
    uint32_t results = 0;
    for (unsigned shift = 0; shift < (type == F16 || type == BF16 ? 16 : 32); shift += 16) {
        const uint32_t first = (uint32_t)a >> shift, second = (uint32_t)b >> shift;
        const float x = is_half ? half_to_float(first) : bfloat_to_float(first);
        const float y = is_half ? half_to_float(second) : bfloat_to_float(second);
        const float result = action == ADD ? x + y : extreme(action, x, y);
        results |= (is_half ? float_to_half(result) : float_to_bfloat(result)) << shift;
    }
    return results;
}

static uint64_t sum(enum type type, uint64_t a, uint64_t b, bool in_shared_memory)
{
    switch (type) {
    case F16:
        return half_sum(a, b);
    case F16X2:
        return half_sum(a, b) | half_sum(a >> 16, b >> 16) << 16;
    case BF16:
    case BF16X2:
        return on_halves(ADD, type, a, b);
    case F32: {
        /* Global memory has adders of its own, which know no subnormal numbers. */
        const uint32_t mode = in_shared_memory ? 0 : FLUSH;
        const float x = flushed(as_float((uint32_t)a), mode);
        const float y = flushed(as_float((uint32_t)b), mode);
        return float_bits(finished(x + y, mode));
    }
    case F64: {
        const double x = as_double(a), y = as_double(b);
        if (!in_shared_memory && isunordered(x, y))
            return isnan(y) ? b : a; /* global memory's adders do not make a NaN quiet */
        return double_bits(with_nan_from(x + y, x, y, 0));
    }
    default:
        return low_bits(a + b, type_bits(type));
    }
}

bool adds_words(int action, enum type type)
{
    return action == ADD && (type == U32 || type == S32);
}

uint64_t atomic_result(int action, enum type type, uint64_t old, uint64_t b, uint64_t c,
                       bool in_shared_memory)
{
    if (adds_words(action, type))
        return (uint32_t)(old + b);
    switch (action) {
    case ADD:
        return sum(type, old, b, in_shared_memory);
    case MIN:
        if (is_of_halves(type))
            return on_halves(MIN, type, old, b);
        return integer_of(b, type) < integer_of(old, type) ? b : old;
    case MAX:
        if (is_of_halves(type))
            return on_halves(MAX, type, old, b);
        return integer_of(b, type) > integer_of(old, type) ? b : old;
    case AND:
        return old & b;
    case OR:
        return old | b;
    case XOR:
        return old ^ b;
    case INC:
        return old >= b ? 0 : old + 1;
    case DEC:
        return old == 0 || old > b ? b : old - 1;
    case EXCH:
        return b;
    default:
        return old == b ? c : old;
    }
}
