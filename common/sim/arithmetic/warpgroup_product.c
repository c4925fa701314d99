#include "warpgroup_product.h"

#include "matrix_product.h"
#include "sim/execute/clusters.h"
#include "sim/execute/gatherings.h"
#include "sim/execute/lane_memory.h"
#include "sim/execute/memory.h"
#include "sim/execute/tensor_map.h"
#include "sim/formulas/formats.h"

#include <string.h>

enum { WARP_ROWS = 16, MOST_SUMS = 128, ROW_BYTES = 32 };

/* ---- From shared memory ---- */

/* The hardware deals in "core matrices": 8 pieces of 16 bytes. A piece is half a line, which is a
   row of A or a column of B. If the matrix is turned, it is one element each of 8 lines. */
struct layout {
    uint64_t start, leading, stride;
    unsigned swizzle, first_line; /* the line of 128 bytes at which the pattern starts */
    bool is_turned;
};

static struct layout layout_of(struct warp *warp, const struct instruction *instruction,
                               uint64_t descriptor, bool is_turned)
{
    static const unsigned swizzles[] = {NO_SWIZZLE, 128, 64, 32};
    const uint32_t field = 0x3FFF, place = (descriptor & field) * 16;
    const uint64_t start = address_of_place(warp->block->core->grid->launch, place);
    if (!start)
        misuse(&warp->registers, instruction, 0,
               words("This wgmma's descriptor starts at byte %u of shared memory, where the block "
                     "has no array. Its lowest 14 bits are (address & 0x3FFFF) >> 4, of the "
                     "address that __cvta_generic_to_shared gives.",
                     place));
    return (struct layout){start,
                           (descriptor >> 16 & field) * 16,
                           (descriptor >> 32 & field) * 16,
                           swizzles[descriptor >> 62],
                           descriptor >> 49 & 7,
                           is_turned};
}

/* 16 lines have 32 pieces. */
static uint64_t piece_address(const struct layout *layout, unsigned first_line, unsigned piece)
{
    const bool is_plain = layout->swizzle == NO_SWIZZLE;
    const unsigned within = piece % 8 * layout->swizzle, half = piece / 8 % 2;
    const unsigned group = first_line / 8 + piece / 16, in_span = layout->swizzle / 16;
    const uint64_t offset = is_plain ? group * layout->stride + half * layout->leading
                            : !layout->is_turned
                                ? group * layout->stride + (uint64_t)half * 16
                                : group / in_span * layout->leading +
                                      (uint64_t)(group % in_span) * 16 + half * layout->stride;
    const uint64_t shift = (uint64_t)layout->first_line * 128;
    return swizzled(layout->start + offset + within - shift, layout->swizzle) + shift;
}

/* Word w of line l goes to words[w * pitch + l]. */
static void read_lines(struct warp *warp, struct access *access, const struct layout *layout,
                       unsigned first, unsigned count, uint32_t *words, size_t pitch)
{
    uint64_t addresses[WARP_SIZE];
    for (unsigned piece = 0; piece < WARP_SIZE; piece++)
        addresses[piece] = piece_address(layout, first, piece);
    access->work->swizzle = layout->swizzle;
    access_memory(warp, access, ALL_LANES >> (WARP_SIZE - 2 * count), addresses);
    for (unsigned piece = 0; piece < 2 * count; piece++) {
        const size_t line = first + piece / 16 * 8, depth = piece % 16;
        for (size_t i = 0; i < 4 && !layout->is_turned; i++)
            words[(depth / 8 * 4 + i) * pitch + line + piece % 8] = access->values[i][piece];
        for (size_t i = 0; i < 8 && layout->is_turned; i++)
            ((uint16_t *)&words[depth / 2 * pitch + line + i])[depth % 2] =
                (uint16_t)(access->values[i / 2][piece] >> i % 2 * 16);
    }
}

static unsigned bits_of(enum product_type type)
{
    return type == OF_TF32 ? 32 : type <= OF_BF16 ? 16 : 8;
}

/* Element k of each line. Floats hold all of these types, and their products, exactly. */
VECTORISED static void unpack(float *values, const uint32_t *words, size_t pitch, unsigned lines,
                              enum product_type type, unsigned k)
{
    const uint32_t *const from = &words[k * bits_of(type) / 32 * pitch];
    const unsigned shift = k * bits_of(type) % 32;
#define EACH_LINE(value)                                   \
    _Pragma("omp simd") for (size_t i = 0; i < lines; i++) \
    {                                                      \
        const uint32_t bits = from[i] >> shift;            \
        values[i] = (value);                               \
    }                                                      \
    break
    switch (type) {
    case OF_F16: /* NOLINT(*branch-clone): it sees only the pragmas */
        EACH_LINE(half_to_float(bits));
    case OF_BF16:
        EACH_LINE(bfloat_to_float(bits));
    case OF_TF32:
        EACH_LINE(as_float(bits >> 13 << 13));
    case OF_E4M3:
        EACH_LINE(e4m3_to_float(bits));
    case OF_E5M2:
        EACH_LINE(e5m2_to_float(bits));
    default:
        EACH_LINE(type == OF_S8 ? (float)(int8_t)bits : (float)(uint8_t)bits);
    }
}

static void read_factors(struct warp *warp, const struct instruction *instruction,
                         struct factors *factors)
{
    const union product_mode mode = {instruction->mode};
    _Alignas(64) uint32_t values[4][WARP_SIZE], right[DEPTH_WORDS][MOST_COLUMNS] = {0};
    struct background_work work = {.kind = WARPGROUP_PRODUCT};
    struct access access = {instruction, LOAD, IS_BULK, 16, .values = values, .work = &work};
    const struct layout b = layout_of(warp, instruction, factors->descriptors[1], mode.turns_right);
    for (unsigned first = 0; first < mode.columns; first += WARP_ROWS)
        read_lines(warp, &access, &b, first, mode.columns - first < WARP_ROWS ? 8 : WARP_ROWS,
                   right[0], MOST_COLUMNS);
    for (unsigned k = 0; k < 8 * ROW_BYTES / bits_of(mode.right); k++)
        unpack(factors->right[k], right[0], MOST_COLUMNS, mode.columns, mode.right, k);
    if (mode.has_left)
        return;

    /* Each warp's rows are read in its name, as it may have written them itself. */
    const struct layout a = layout_of(warp, instruction, factors->descriptors[0], mode.turns_left);
    for (unsigned i = 0; i < WARPGROUP_WARPS; i++)
        read_lines(warp - warp->index % WARPGROUP_WARPS + i, &access, &a, i * WARP_ROWS, WARP_ROWS,
                   factors->left[0], PRODUCT_ROWS);
}

static struct factors *factors_for(struct warp *warp, const struct instruction *instruction)
{
    const struct registers *const registers = &warp->registers;
    const bool has_left = (union product_mode){instruction->mode}.has_left;
    const uint64_t *const right = OPERAND(uint64_t, instruction->result_count + RIGHT_SOURCE);
    const uint64_t *const left =
        has_left ? right : OPERAND(uint64_t, instruction->result_count + LEFT_SOURCE);
    struct factors *const factors = warp->block->factors[warp->index / WARPGROUP_WARPS];
    if (!factors->are_read) {
        factors->are_read = true;
        factors->descriptors[0] = left[0];
        factors->descriptors[1] = right[0];
        read_factors(warp, instruction, factors);
    }
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        if (left[lane] != factors->descriptors[0] || right[lane] != factors->descriptors[1])
            misuse(&warp->registers, instruction, lane,
                   words("This thread gives wgmma another descriptor than others of its warpgroup "
                         "do. All 128 threads describe the same tile, so work it out from the "
                         "warpgroup's number, not from the warp's or the thread's."));
    return factors;
}

/* ---- The warp's part ---- */

/* Registers hold A as they do for mma: the upper rows, the lower ones, and both again further on.
 */
static void take_left(const struct registers *registers, const struct instruction *instruction,
                      uint32_t *words)
{
    for (unsigned i = 0; i < 4; i++) {
        const uint32_t *const held = OPERAND(uint32_t, instruction->result_count + LEFT_SOURCE + i);
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            words[(i / 2 * 4 + lane % 4) * PRODUCT_ROWS + i % 2 * 8 + lane / 4] = held[lane];
    }
}

typedef float row_of_8 __attribute__((vector_size(32)));

/* Each 8 x 8 square of the product becomes two registers' worth, in which lanes hold pairs. */
VECTORISED static void multiply(float squares[][2 * WARP_SIZE], float left[][WARP_ROWS],
                                float right[][MOST_COLUMNS], unsigned depth, unsigned columns)
{
    for (size_t square = 0; square < columns / 4; square++) {
        row_of_8 sums[8] = {0};
        for (unsigned k = 0; k < depth; k++) {
            const row_of_8 across = *(const row_of_8 *)&right[k][square / 2 * 8];
#pragma GCC unroll 8
            for (size_t row = 0; row < 8; row++)
                sums[row] += left[k][square % 2 * 8 + row] * across;
        }
        memcpy(squares[square], sums, sizeof sums);
    }
}

ALWAYS_INLINE float cut_sum(float earlier, float product)
{
    return cut_to_float((double)earlier + (double)product);
}

VECTORISED static void add_up(uint32_t *sums, const uint32_t *earlier, lane_mask adds,
                              const float *pairs, union product_mode mode)
{
    const float sign = mode.negates ? -1 : 1;
    EACH_LANE (lane)
        sums[lane] = adds & lane_bits[lane] ? earlier[lane] : 0;
    if (mode.sums == OF_F32) { /* NOLINT(*branch-clone): it sees only the pragmas */
        EACH_LANE (lane)
            sums[lane] = float_bits(cut_sum(as_float(sums[lane]), sign * pairs[2 * (size_t)lane]));
    } else if (mode.sums == OF_F16) {
        EACH_LANE (lane)
            sums[lane] =
                float_to_half(cut_sum(half_to_float(sums[lane]), sign * pairs[2 * (size_t)lane])) |
                float_to_half(
                    cut_sum(half_to_float(sums[lane] >> 16), sign * pairs[2 * (size_t)lane + 1]))
                    << 16;
    } else {
        EACH_LANE (lane)
            sums[lane] =
                whole_sum((int32_t)sums[lane] + (double)pairs[2 * (size_t)lane], mode.saturates);
    }
}

void multiply_in_warpgroup(struct registers *registers, const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    const union product_mode mode = {instruction->mode};
    struct factors *const factors = factors_for(warp, instruction);
    uint32_t *const own_rows =
        &factors->left[0][(size_t)(warp->index % WARPGROUP_WARPS) * WARP_ROWS];
    if (mode.has_left)
        take_left(registers, instruction, own_rows);

    const unsigned depth = 8 * ROW_BYTES / bits_of(mode.left);
    _Alignas(64) float left[MOST_DEPTH][WARP_ROWS], squares[MOST_SUMS / 2][2 * WARP_SIZE];
    for (unsigned k = 0; k < depth; k++)
        unpack(left[k], own_rows, PRODUCT_ROWS, WARP_ROWS, mode.left, k);
    multiply(squares, left, factors->right, depth, mode.columns);

    /* Results are written last, as one may be the register of another's source. */
    _Alignas(64) uint32_t sums[MOST_SUMS][WARP_SIZE];
    const lane_mask adds = PREDICATE(instruction->result_count + ADDS_SOURCE);
    for (unsigned n = 0; n < instruction->result_count; n++)
        add_up(sums[n], OPERAND(uint32_t, earlier_sum(instruction, n)), adds,
               mode.sums == OF_F16 ? squares[n] : &squares[n / 2][n % 2], mode);
    for (unsigned n = 0; n < instruction->result_count; n++)
        memcpy(OPERAND(void, n), sums[n], sizeof *sums);
    TELL_ASYNC(warp->block, product_ends, warp, instruction);
}
