/* D = A * B + C, by a whole warp. The fragments are unpacked into doubles, in which every product
   is exact, and so is every sum of integers.

   A tensor core also multiplies exactly, but drops digits as it adds, in a way that the manual
   leaves open. Published measurements agree that an f32 result is cut off and not rounded, so that
   errors pile up on one side. It is cut off here too, once. The last bits may differ from a GPU's.
 */
#include "matrix_product.h"

#include "fragment.h"
#include "rounding.h"
#include "sim/formulas/formats.h"

enum { TILE_SIZE = TILE_LINES * TILE_LINES, MOST_ELEMENTS = 16 * 256, MOST_SUMS = 16 * 16 };

VECTORISED static void unpack_bytes(const uint8_t *bytes, enum element element, double *tile)
{
    for (unsigned i = 0; i < 4 * WARP_SIZE; i++)
        tile[i] = (double)(element == E_E4M3 ? e4m3_to_float(bytes[i]) : e5m2_to_float(bytes[i]));
}

/* The tile whose registers start at `operand`, line by line. */
ALWAYS_INLINE void unpack_tile(struct registers *registers, const struct instruction *instruction,
                               unsigned operand, const struct fragment *fragment, double *tile)
{
    const uint32_t *const words = OPERAND(uint32_t, operand);
    const bool has_two = fragment->run == 2 && fragment->bits >= 32;
    const uint32_t *const next = OPERAND(uint32_t, operand + has_two);
#define PAIRS(first, second)                           \
    EACH_LANE (lane) {                                 \
        tile[2 * (size_t)lane] = (double)(first);      \
        tile[2 * (size_t)lane + 1] = (double)(second); \
    }
    switch (fragment->element) {
    case E_F16: /* NOLINT(*branch-clone): it sees only the pragmas */
        PAIRS(half_to_float(words[lane]), half_to_float(words[lane] >> 16))
        break;
    case E_BF16:
        PAIRS(bfloat_to_float(words[lane]), bfloat_to_float(words[lane] >> 16))
        break;
    case E_F32: /* NOLINT(*branch-clone) */
        PAIRS(as_float(words[lane]), as_float(next[lane]))
        break;
    case E_S32:
        PAIRS((int32_t)words[lane], (int32_t)next[lane])
        break;
    case E_TF32: /* the last 13 bits are ignored */
        EACH_LANE (lane)
            tile[lane] = (double)as_float(words[lane] >> 13 << 13);
        break;
    default: {
        if (fragment->element == E_E4M3 || fragment->element == E_E5M2) {
            unpack_bytes((const uint8_t *)words, fragment->element, tile);
            break;
        }
        const unsigned bits = fragment->bits, run = fragment->run;
        const bool is_signed = fragment->element == E_S4 || fragment->element == E_S8;
        const int32_t mask = (1 << bits) - 1, sign = is_signed ? 1 << (bits - 1) : 0;
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            for (unsigned i = 0; i < run; i++)
                tile[lane * run + i] = (((int32_t)(words[lane] >> i * bits) & mask) ^ sign) - sign;
    }
    }
}

ALWAYS_INLINE void pack_tile(struct registers *registers, const struct instruction *instruction,
                             unsigned tile, enum element element, const double *sums)
{
    if (element == E_F16) {
        uint32_t *const both = OPERAND(uint32_t, tile);
        EACH_LANE (lane)
            both[lane] = float_to_half(cut_to_float(sums[2 * (size_t)lane])) |
                         float_to_half(cut_to_float(sums[2 * (size_t)lane + 1])) << 16;
        return;
    }
    uint32_t *const first = OPERAND(uint32_t, 2 * (size_t)tile);
    uint32_t *const second = OPERAND(uint32_t, 2 * (size_t)tile + 1);
    const bool saturates = (union matrix_mode){instruction->mode}.saturates;
    if (element == E_F32) {
        EACH_LANE (lane) {
            first[lane] = float_bits(cut_to_float(sums[2 * (size_t)lane]));
            second[lane] = float_bits(cut_to_float(sums[2 * (size_t)lane + 1]));
        }
    } else {
        EACH_LANE (lane) {
            first[lane] = whole_sum(sums[2 * (size_t)lane], saturates);
            second[lane] = whole_sum(sums[2 * (size_t)lane + 1], saturates);
        }
    }
}

/* `left` is a tile of 8 rows, and `right` one of 8 columns, which is turned so that a row of sums
   is one vector. With .xor, bits that differ are counted. */
ALWAYS_INLINE void add_tile_product(double sums[TILE_LINES][TILE_LINES], const double *left,
                                    const double *right, size_t width, bool is_xor)
{
    for (size_t k = 0; k < width; k++) {
        const double *const across = &right[k * TILE_LINES];
#pragma GCC unroll 8
        for (size_t row = 0; row < TILE_LINES; row++) {
            const double factor = left[row * width + k];
#pragma omp simd
            for (size_t column = 0; column < TILE_LINES; column++)
                sums[row][column] +=
                    is_xor ? fabs(factor - across[column]) : factor * across[column];
        }
    }
}

ALWAYS_INLINE void turn_tile(double *turned, const double *tile, size_t width)
{
#pragma omp simd
    for (size_t k = 0; k < width; k++)
#pragma GCC unroll 8
        for (size_t line = 0; line < TILE_LINES; line++)
            // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): unpack_tile filled it
            turned[k * TILE_LINES + line] = tile[line * width + k];
}

VECTORISED HANDLER(multiply_matrices)
{
    const union matrix_mode mode = {instruction->mode};
    const struct fragment fragments[] = {fragment_of(mode, MATRIX_A), fragment_of(mode, MATRIX_B),
                                         fragment_of(mode, MATRIX_C), fragment_of(mode, MATRIX_D)};
    const struct fragment *const c = &fragments[MATRIX_C], *const d = &fragments[MATRIX_D];
    const size_t width = (size_t)fragments[MATRIX_A].run * LANES_IN_LINE;
    const size_t depth = fragments[MATRIX_A].length;

    /* Each band of 8 lines has its tiles one after another. */
    _Alignas(64) double left[MOST_ELEMENTS], right[MOST_ELEMENTS], unturned[WARP_SIZE * 32];
    unsigned operand = d->written;
    for (const struct fragment *factor = fragments; factor < c; operand += factor++->written) {
        for (unsigned tile = 0; tile < factor->tiles; tile++) {
            const struct corner corner = corner_of(factor, tile);
            const size_t place = corner.line * depth + corner.step * width * TILE_LINES;
            unpack_tile(registers, instruction, operand + tile, factor,
                        factor->is_second_factor ? unturned : &left[place]);
            if (factor->is_second_factor && width == TILE_LINES)
                turn_tile(&right[place], unturned, TILE_LINES);
            else if (factor->is_second_factor)
                turn_tile(&right[place], unturned, width);
        }
    }

    _Alignas(64) double sums[MOST_SUMS / TILE_SIZE][TILE_LINES][TILE_LINES];
    for (unsigned tile = 0; tile < c->tiles; tile++) {
        unpack_tile(registers, instruction, operand + tile * (c->element == E_F16 ? 1 : 2), c,
                    sums[tile][0]);
        const struct corner corner = corner_of(c, tile);
        const double *const rows = &left[corner.line * depth];
        const double *const columns = &right[corner.step * depth * TILE_LINES];
        for (size_t done = 0; done < depth * TILE_LINES; done += width * TILE_LINES) {
            if (mode.is_xor)
                add_tile_product(sums[tile], &rows[done], &columns[done], width, true);
            else
                add_tile_product(sums[tile], &rows[done], &columns[done], width, false);
        }
    }

    /* Only now, as a result may be the same register as a source. */
    for (unsigned tile = 0; tile < c->tiles; tile++)
        pack_tile(registers, instruction, tile, d->element, sums[tile][0]);
}

/* f64 is defined exactly: a chain of fused multiply-adds. A has `bands` of 8 rows, and `steps`
   tiles along each. */
ALWAYS_INLINE void chain_doubles(struct registers *registers, const struct instruction *instruction,
                                 unsigned bands, unsigned steps)
{
    const struct target target = {F64, (union matrix_mode){instruction->mode}.rounding};
    const unsigned a_at = 2 * bands, b_at = a_at + bands * steps, c_at = b_at + steps;
    double sums[4][WARP_SIZE];
    for (unsigned i = 0; i < 2 * bands; i++) {
        for (unsigned step = 0; step < steps; step++) {
            const double *const a = OPERAND(double, a_at + step * bands + i / 2);
            const double *const b = OPERAND(double, b_at + step);
            const double *const so_far = step ? sums[i] : OPERAND(double, c_at + i);
            for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
                const unsigned row = lane / LANES_IN_LINE,
                               column = lane % LANES_IN_LINE * 2 + i % 2;
                double sum = so_far[lane];
                for (unsigned k = 0; k < LANES_IN_LINE; k++) {
                    const double x = a[row * LANES_IN_LINE + k], y = b[column * LANES_IN_LINE + k];
                    const double next = target.rounding == TO_NEAREST
                                            ? fma(x, y, sum)
                                            : as_double(rounded_fma(x, y, sum, target));
                    sum = with_nan_from(next, x, y, sum);
                }
                sums[i][lane] = sum;
            }
        }
    }
    for (unsigned i = 0; i < 2 * bands; i++)
        EACH_LANE (lane)
            OPERAND(double, i)[lane] = sums[i][lane];
}

VECTORISED HANDLER(multiply_doubles)
{
    chain_doubles(registers, instruction, 1, 1);
}

VECTORISED HANDLER(multiply_more_doubles)
{
    chain_doubles(registers, instruction, 2,
                  fragment_of((union matrix_mode){instruction->mode}, MATRIX_B).tiles);
}

/* ---- mma.m8n8k4 on f16, from the first tensor cores, which had a layout of their own ---- */

enum { OLD_DEPTH = 4, OLD_SUMS = 8 };

/* There are four separate products. Lanes 0 to 3 and 16 to 19 work on the first, and so on. */
static unsigned old_lane(unsigned product, unsigned member)
{
    return product * 4 + member % 4 + member / 4 * 16;
}

/* A lane, and the place among that lane's elements. */
struct holder {
    unsigned lane, index;
};

static struct holder old_factor(unsigned product, unsigned line, unsigned k, bool lane_has_line)
{
    if (lane_has_line)
        return (struct holder){old_lane(product, line), k};
    return (struct holder){old_lane(product, (line & 4) + k), line % 4};
}

static struct holder old_sum(unsigned product, unsigned row, unsigned column, enum element element)
{
    if (element == E_F16)
        return (struct holder){old_lane(product, row), column};
    return (struct holder){old_lane(product, (row & 5) + (column & 2)), (column & 5) + (row & 2)};
}

static double old_element(struct registers *registers, const struct instruction *instruction,
                          unsigned operand, struct holder at, enum element element)
{
    if (element == E_F32)
        return (double)OPERAND(float, operand + at.index)[at.lane];
    const uint32_t pair = OPERAND(uint32_t, operand + at.index / 2)[at.lane];
    return (double)half_to_float(pair >> at.index % 2 * 16);
}

HANDLER(multiply_four_products)
{
    const union matrix_mode mode = {instruction->mode};
    const enum element c = fragment_of(mode, MATRIX_C).element;
    const enum element d = fragment_of(mode, MATRIX_D).element;
    const unsigned a_at = instruction->result_count, b_at = a_at + 2, c_at = b_at + 2;
    uint32_t results[OLD_SUMS][WARP_SIZE] = {0};
    for (unsigned i = 0; i < OLD_SUMS * WARP_SIZE; i++) {
        const unsigned product = i / TILE_SIZE, row = i / TILE_LINES % TILE_LINES;
        const unsigned column = i % TILE_LINES;
        double sum = old_element(registers, instruction, c_at, old_sum(product, row, column, c), c);
        for (unsigned k = 0; k < OLD_DEPTH; k++) {
            const struct holder x = old_factor(product, row, k, !(mode.by_columns & 1));
            const struct holder y = old_factor(product, column, k, mode.by_columns & 2);
            sum += old_element(registers, instruction, a_at, x, E_F16) *
                   old_element(registers, instruction, b_at, y, E_F16);
        }
        const struct holder to = old_sum(product, row, column, d);
        if (d == E_F32)
            results[to.index][to.lane] = float_bits(cut_to_float(sum));
        else
            results[to.index / 2][to.lane] |= float_to_half(cut_to_float(sum)) << to.index % 2 * 16;
    }
    for (unsigned i = 0; i < instruction->result_count; i++)
        EACH_LANE (lane)
            OPERAND(uint32_t, i)[lane] = results[i][lane];
}

/* ---- The forms ---- */

#define MMA "mma sync aligned row col "
#define OLD_MMA "mma sync aligned row|col row|col m8n8k4 "
#define WMMA "wmma mma sync aligned row|col row|col "
#define SUB_BYTE_WMMA "wmma mma sync aligned row col "
#define WMMA_SHAPES "m16n16k16|m32n8k16|m8n32k16 "

/* Their operands follow from the shape and the types. */
const struct syntax product_forms[] = {
    {MMA "m16n8k8|m16n8k16 f32 f16 f16 f32", NULL, multiply_matrices},
    {MMA "m16n8k8|m16n8k16 f16 f16 f16 f16", NULL, multiply_matrices},
    {MMA "m16n8k8|m16n8k16 f32 bf16 bf16 f32", NULL, multiply_matrices},
    {MMA "m16n8k4|m16n8k8 f32 tf32 tf32 f32", NULL, multiply_matrices},
    {MMA "m8n8k16|m16n8k16|m16n8k32 satfinite? s32 u8|s8 u8|s8 s32", NULL, multiply_matrices},
    {MMA "m8n8k32|m16n8k32|m16n8k64 satfinite? s32 u4|s4 u4|s4 s32", NULL, multiply_matrices},
    {MMA "m8n8k128|m16n8k128|m16n8k256 s32 b1 b1 s32 xor|and popc", NULL, multiply_matrices},
    {MMA "m8n8k4 " ANY_ROUNDING "? f64 f64 f64 f64", NULL, multiply_doubles},
    {OLD_MMA "f16|f32 f16 f16 f16", NULL, multiply_four_products},
    {OLD_MMA "f32 f16 f16 f32", NULL, multiply_four_products},
    {WMMA WMMA_SHAPES "f16|f32 f16|f32", NULL, multiply_matrices},
    {WMMA WMMA_SHAPES "f32 bf16 bf16 f32", NULL, multiply_matrices},
    {WMMA WMMA_SHAPES "s32 u8 u8 s32 satfinite?", NULL, multiply_matrices},
    {WMMA WMMA_SHAPES "s32 s8 s8 s32 satfinite?", NULL, multiply_matrices},
    {WMMA "m16n16k8 f32 tf32 tf32 f32", NULL, multiply_matrices},
    {WMMA "m8n8k4 " ANY_ROUNDING "? f64 f64 f64 f64", NULL, multiply_doubles},
    {SUB_BYTE_WMMA "m8n8k32 s32 u4 u4 s32 satfinite?", NULL, multiply_matrices},
    {SUB_BYTE_WMMA "m8n8k32 s32 s4 s4 s32 satfinite?", NULL, multiply_matrices},
    {SUB_BYTE_WMMA "m8n8k128 s32 b1 b1 s32 xor|and popc", NULL, multiply_matrices},
    {0},
};

#define EIGHT_BITS "e4m3|e5m2 e4m3|e5m2"

const struct syntax hopper_product_forms[] = {
    {MMA "m16n8k16|m16n8k32 f32 " EIGHT_BITS " f32", NULL, multiply_matrices},
    {MMA "m16n8k16|m16n8k32 f16 " EIGHT_BITS " f16", NULL, multiply_matrices},
    {MMA "m16n8k4|m16n8k8|m16n8k16 " ANY_ROUNDING "? f64 f64 f64 f64", NULL, multiply_more_doubles},
    {0},
};

/* The operands are D, A, B and C, in that order. */
static bool add_fragments(const struct form *form, struct operation *operation)
{
    const union matrix_mode mode = {operation->mode};
    for (unsigned group = 0; group < 4; group++) {
        struct fragment fragment = fragment_of(mode, group == 0 ? MATRIX_D : group - 1);
        if (operation->run == multiply_four_products)
            fragment.written =
                (group == 1 || group == 2 ? OLD_DEPTH : OLD_SUMS) * fragment.bits / 32;
        if (!add_fragment(form, group, fragment, group == 0, operation))
            return false;
    }
    return form->group_count == 4;
}

static bool decode_product_in(const struct syntax *table, struct form *form,
                              struct operation *operation)
{
    for (const struct syntax *row = table; row->pattern; row++) {
        uint32_t meaning;
        if (!pattern_fits(row->pattern, form, &meaning))
            continue;
        union matrix_mode mode = matrix_mode_of(form);
        mode.rounding = rounding_in(meaning) & 3;
        mode.is_xor = logic_in(meaning) == LOGIC_XOR;
        mode.saturates = (meaning & STAY_FINITE) != 0;
        *operation = (struct operation){.run = row->run, .mode = mode.all, .effect = WHOLE_WARP};
        return add_fragments(form, operation);
    }
    return false;
}

bool decode_matrix_product(struct form *form, struct operation *operation)
{
    return decode_product_in(product_forms, form, operation) ||
           (form->is_for_hopper && decode_product_in(hopper_product_forms, form, operation));
}
