/* A matrix goes between memory and registers in two steps. The lanes move its rows in pieces of up
   to 16 bytes, with every check; and then the elements are dealt out as fragment.h describes. */
#include "matrix_moves.h"

#include "fragment.h"
#include "lanes.h"
#include "sim/execute/lane_memory.h"
#include "sim/execute/memory.h"

enum { LARGEST_MATRIX = 1024, LARGEST_PIECE = 16 }; /* in bytes */

/* Here a "row" is whatever lies together in memory. With .col that is a column of the matrix. */
struct storage {
    uint64_t start, pitch; /* the pitch is the stride in bytes */
    unsigned rows, row_bytes, piece_bytes;
    bool rows_are_lines;
};

static unsigned least_of(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static void require_same_in_all_lanes(struct registers *registers,
                                      const struct instruction *instruction,
                                      const uint64_t *addresses, const uint32_t *strides)
{
    for (unsigned lane = 1; lane < WARP_SIZE; lane++)
        if (addresses[lane] != addresses[0] || (strides && strides[lane] != strides[0]))
            misuse(registers, instruction, lane,
                   words("This thread gives wmma another %s than lane 0 of its warp does. The "
                         "whole warp moves "
                         "one matrix, so work it out from the warp's number, not the thread's.",
                         addresses[lane] != addresses[0] ? "address" : "stride"));
}

static struct storage storage_of(struct registers *registers, const struct instruction *instruction,
                                 const struct fragment *fragment)
{
    const union matrix_mode mode = {instruction->mode};
    const unsigned count = instruction->result_count + instruction->source_count;
    const uint64_t *const addresses = OPERAND(uint64_t, instruction->result_count);
    const uint32_t *const strides =
        count > fragment->written + 1 ? OPERAND(uint32_t, count - 1) : NULL;
    require_same_in_all_lanes(registers, instruction, addresses, strides);

    const bool rows_are_lines = mode.by_columns == fragment->lines_are_columns;
    const unsigned row_length = rows_are_lines ? fragment->length : fragment->lines;
    const uint64_t stride = strides ? strides[0] : row_length;

    /* The PTX manual wants each row aligned to the size of a lane's fragment. The CUDA guide asks
       that only of the first, and 16 bytes of the others, and padded tiles rely on it. */
    const unsigned alignment = fragment->written * fragment->register_bytes;
    const unsigned piece_bytes = least_of(alignment, LARGEST_PIECE);
    const uint64_t start = addresses[0] + instruction->offset;
    if (start >> WINDOW_SHIFT == LOCAL_MEMORY)
        misuse(registers, instruction, 0,
               words("This thread gives wmma a matrix in its own variables, which the other lanes "
                     "cannot see. The whole warp moves one matrix, from shared or global memory."));
    if (start & (alignment - 1))
        misuse(registers, instruction, 0,
               words("This thread gives wmma a matrix whose address is not a multiple of %u bytes. "
                     "Declare the "
                     "array with __align__(32), and start each tile at such a multiple.",
                     alignment));
    if (stride * fragment->bits & (8 * piece_bytes - 1))
        misuse(registers, instruction, 0,
               words("This thread gives wmma a stride of %u elements, which is not a multiple of "
                     "%u. Pad the "
                     "rows of the array.",
                     (unsigned)stride, 8 * piece_bytes / fragment->bits));

    /* Loading one row many times, with a stride of 0, is a common way to add a bias. */
    if (stride < row_length && (stride > 0 || mode.matrix == MATRIX_D))
        misuse(registers, instruction, 0,
               words("This thread gives wmma a stride of %u elements for %s of %u, so that they "
                     "overlap. The "
                     "stride is the distance from one to the next in the whole array.",
                     (unsigned)stride, mode.by_columns ? "columns" : "rows", row_length));

    return (struct storage){.start = start,
                            .pitch = stride * fragment->bits / 8,
                            .rows = rows_are_lines ? fragment->lines : fragment->length,
                            .row_bytes = row_length * fragment->bits / 8,
                            .piece_bytes = piece_bytes,
                            .rows_are_lines = rows_are_lines};
}

/* `matrix` has its rows with no gaps between them. Neighbouring lanes take the same piece of
   neighbouring rows, as with ldmatrix. */
static void move_rows(struct registers *registers, const struct instruction *instruction,
                      const struct storage *storage, uint32_t *matrix, bool stores)
{
    const unsigned words_in_piece = storage->piece_bytes / 4;
    const unsigned pieces = storage->rows * storage->row_bytes / storage->piece_bytes;
    const int rows_log = __builtin_ctz(storage->rows);
    for (unsigned first = 0; first < pieces; first += WARP_SIZE) {
        const unsigned count = least_of(pieces - first, WARP_SIZE);
        const lane_mask lanes = ALL_LANES >> (WARP_SIZE - count);
        _Alignas(64) uint64_t addresses[WARP_SIZE];
        _Alignas(64) uint32_t values[LARGEST_PIECE / 4][WARP_SIZE];
        unsigned places[WARP_SIZE];
        EACH_LANE (lane) {
            const unsigned row = (first + lane) & (storage->rows - 1);
            const unsigned offset = ((first + lane) >> rows_log) * storage->piece_bytes;
            addresses[lane] = storage->start + row * storage->pitch + offset;
            places[lane] = (row * storage->row_bytes + offset) / 4;
        }
        if (!stores)
            load_lanes(registers, instruction, lanes, addresses, storage->piece_bytes, values);
        for (unsigned word = 0; word < words_in_piece; word++) {
            for (unsigned lane = 0; lane < count; lane++) {
                if (stores)
                    values[word][lane] = matrix[places[lane] + word];
                else
                    matrix[places[lane] + word] = values[word][lane];
            }
        }
        if (stores)
            store_lanes(registers, instruction, lanes, addresses, storage->piece_bytes, values);
    }
}

/* Where the same part of a register lies in the matrix, for each lane. */
struct deal {
    char *in_register, *in_matrix;
    size_t register_bytes, line_bytes, run_bytes;
};

ALWAYS_INLINE void deal_parts(struct deal deal, size_t bytes, bool stores)
{
    for (size_t line = 0; line < TILE_LINES; line++) {
#pragma GCC unroll 4
        for (size_t run = 0; run < LANES_IN_LINE; run++) {
            char *const held =
                deal.in_register + (line * LANES_IN_LINE + run) * deal.register_bytes;
            char *const stored = deal.in_matrix + line * deal.line_bytes + run * deal.run_bytes;
            __builtin_memcpy(stores ? stored : held, stores ? held : stored, bytes);
        }
    }
}

/* Where a line lies together in memory, a part is a whole register. Otherwise it is one element. */
ALWAYS_INLINE void deal_fragment(struct registers *registers, const struct instruction *instruction,
                                 const struct fragment *fragment, const struct storage *storage,
                                 void *matrix, bool stores)
{
    const size_t register_bytes = fragment->register_bytes;
    const size_t bytes = storage->rows_are_lines ? register_bytes : fragment->bits / 8;
    const size_t parts_in_run = fragment->run * fragment->bits / 8 / bytes;
    const size_t line_bytes = storage->rows_are_lines ? storage->row_bytes : bytes;
    const size_t part_bytes = storage->rows_are_lines ? bytes : storage->row_bytes;
    size_t operand = stores, offset = 0;
    for (unsigned tile = 0; operand < fragment->written + stores; tile++) {
        const struct corner corner = corner_of(fragment, tile & (fragment->tiles - 1));
        for (size_t part = 0; part < parts_in_run; part++) {
            const size_t along = corner.step * parts_in_run * LANES_IN_LINE + part;
            const struct deal deal = {OPERAND(char, operand) + offset,
                                      (char *)matrix + corner.line * line_bytes +
                                          along * part_bytes,
                                      register_bytes, line_bytes, parts_in_run * part_bytes};
            if (bytes == 1)
                deal_parts(deal, 1, stores);
            else if (bytes == 2)
                deal_parts(deal, 2, stores);
            else if (bytes == 4)
                deal_parts(deal, 4, stores);
            else
                deal_parts(deal, 8, stores);
            offset = (offset + bytes) & (register_bytes - 1);
            operand += offset == 0;
        }
    }
}

HANDLER(load_fragment)
{
    const union matrix_mode mode = {instruction->mode};
    const struct fragment fragment = fragment_of(mode, mode.matrix);
    const struct storage storage = storage_of(registers, instruction, &fragment);
    uint32_t matrix[LARGEST_MATRIX / 4];
    move_rows(registers, instruction, &storage, matrix, false);
    deal_fragment(registers, instruction, &fragment, &storage, matrix, false);
}

HANDLER(store_fragment)
{
    const struct fragment fragment = fragment_of((union matrix_mode){instruction->mode}, MATRIX_D);
    const struct storage storage = storage_of(registers, instruction, &fragment);
    uint32_t matrix[LARGEST_MATRIX / 4];
    deal_fragment(registers, instruction, &fragment, &storage, matrix, true);
    move_rows(registers, instruction, &storage, matrix, true);
}

/* A tile of 8 by 8 elements of 16 bits. */
static void transpose(uint32_t *result, const uint32_t *tile)
{
    uint32_t turned[WARP_SIZE];
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        const unsigned line = lane / LANES_IN_LINE, first = lane % LANES_IN_LINE * 2;
        const uint32_t *const upper = &tile[first * LANES_IN_LINE + line / 2];
        const unsigned shift = line % 2 * 16;
        turned[lane] = (upper[0] >> shift & 0xFFFF) | upper[LANES_IN_LINE] >> shift << 16;
    }
    EACH_LANE (lane)
        result[lane] = turned[lane];
}

void transpose_tile(struct registers *registers, const struct instruction *instruction)
{
    transpose(OPERAND(uint32_t, 0), OPERAND(uint32_t, 1));
}

/* ldmatrix. Lanes 0 to 7 give the addresses of the first tile's lines, 8 to 15 those of the second,
   and so on. */
HANDLER(load_tiles)
{
    const unsigned tiles = instruction->result_count;
    const uint64_t *const given = OPERAND(uint64_t, tiles);
    _Alignas(64) uint64_t addresses[WARP_SIZE];
    _Alignas(64) uint32_t values[LANES_IN_LINE][WARP_SIZE];
    EACH_LANE (lane)
        addresses[lane] = given[lane] + instruction->offset;
    const lane_mask used = ALL_LANES >> (WARP_SIZE - tiles * TILE_LINES);
    load_lanes(registers, instruction, used, addresses, LARGEST_PIECE, values);
    if (warp_of(registers)->block->core->grid->launch->kernel->capability < 80)
        EACH_LANE_IN (lane, ~used)
            if (!can_reach(warp_of(registers), instruction, addresses[lane], LARGEST_PIECE))
                misuse(
                    registers, instruction, lane,
                    words("This thread gives ldmatrix an address that is outside its array, or "
                          "misaligned. Compute capability 7.5 needs a valid one even from lanes "
                          "whose rows are not loaded: let them repeat those of the first lanes."));
    for (unsigned tile = 0; tile < tiles; tile++) {
        uint32_t *const result = OPERAND(uint32_t, tile);
        for (unsigned line = 0; line < TILE_LINES; line++)
            for (unsigned run = 0; run < LANES_IN_LINE; run++)
                result[line * LANES_IN_LINE + run] = values[run][tile * TILE_LINES + line];
        if (choice_in(instruction->mode))
            transpose(result, result);
    }
}

/* stmatrix, whose lanes give the addresses as they do for ldmatrix. */
void store_tiles(struct registers *registers, const struct instruction *instruction)
{
    const unsigned tiles = instruction->source_count - 1U;
    _Alignas(64) uint64_t addresses[WARP_SIZE];
    _Alignas(64) uint32_t values[LANES_IN_LINE][WARP_SIZE] = {0};
    lane_addresses(registers, instruction, 0, addresses);
    lane_mask used = 0;
    for (unsigned tile = 0; tile < tiles; tile++) {
        used = used << TILE_LINES | ((1U << TILE_LINES) - 1);
        uint32_t turned[WARP_SIZE];
        const uint32_t *source = OPERAND(uint32_t, 1 + tile);
        if (choice_in(instruction->mode)) {
            transpose(turned, source);
            source = turned;
        }
        for (unsigned line = 0; line < TILE_LINES; line++)
            for (unsigned run = 0; run < LANES_IN_LINE; run++)
                values[run][tile * TILE_LINES + line] = source[line * LANES_IN_LINE + run];
    }
    store_lanes(registers, instruction, used, addresses, LARGEST_PIECE, values);
}

const struct syntax tile_forms[] = {
    {"ldmatrix sync aligned m8n8 x1 #trans? b16", "n=@", load_tiles},
    {"ldmatrix sync aligned m8n8 x2 #trans? b16", "nn=@", load_tiles},
    {"ldmatrix sync aligned m8n8 x4 #trans? b16", "nnnn=@", load_tiles},
    {"movmatrix sync aligned m8n8 trans b16", "n=n", transpose_tile},
    {0},
};

const struct syntax hopper_tile_forms[] = {
    {"stmatrix sync aligned m8n8 x1 #trans? b16", "=@n", store_tiles},
    {"stmatrix sync aligned m8n8 x2 #trans? b16", "=@nn", store_tiles},
    {"stmatrix sync aligned m8n8 x4 #trans? b16", "=@nnnn", store_tiles},
    {0},
};

/* The choice numbers the matrix, so some places are left empty. */
#define LOAD(matrices, rest)                                              \
    {                                                                     \
        "wmma load #" matrices " sync aligned " rest, NULL, load_fragment \
    }
#define STORE(rest)                                                    \
    {                                                                  \
        "wmma store #-|-|-|d sync aligned " rest, NULL, store_fragment \
    }
#define SUMS(rest) LOAD("-|-|c", "row|col " rest), STORE("row|col " rest)

const struct syntax fragment_forms[] = {
    LOAD("a|b", "row|col m16n16k16|m32n8k16|m8n32k16 f16|bf16|u8|s8"),
    LOAD("a|b", "row|col m16n16k8 tf32"),
    LOAD("a|b", "row|col m8n8k4 f64"),
    LOAD("a", "row m8n8k32 u4|s4"),
    LOAD("-|b", "col m8n8k32 u4|s4"),
    LOAD("a", "row m8n8k128 b1"),
    LOAD("-|b", "col m8n8k128 b1"),
    SUMS("m16n16k16|m32n8k16|m8n32k16 f16|f32|s32"),
    SUMS("m16n16k8 f32"),
    SUMS("m8n8k4 f64"),
    SUMS("m8n8k32|m8n8k128 s32"),
    {0},
};

static void add_source(struct operation *operation, enum type type)
{
    operation->types[operation->result_count + operation->source_count++] = type;
}

/* A load has the fragment and then the address, a store the other way round. A stride may follow.
 */
static bool decode_fragment_move(const struct form *form, handler *run, enum matrix matrix,
                                 struct operation *operation)
{
    union matrix_mode mode = matrix_mode_of(form);
    mode.matrix = matrix & 3;
    const bool stores = matrix == MATRIX_D;
    *operation = (struct operation){.run = run, .mode = mode.all, .effect = WHOLE_WARP};
    if (stores)
        add_source(operation, ADDRESS);
    if (!add_fragment(form, stores, fragment_of(mode, matrix), !stores, operation))
        return false;
    if (!stores)
        add_source(operation, ADDRESS);
    if (form->group_count == 3)
        add_source(operation, U32);
    return form->group_count == 2 || form->group_count == 3;
}

bool decode_matrix_move(struct form *form, struct operation *operation)
{
    if (decode_from_table(tile_forms, form, operation) ||
        (form->is_for_hopper && decode_from_table(hopper_tile_forms, form, operation))) {
        operation->effect = WHOLE_WARP;
        return true;
    }
    uint32_t meaning;
    for (const struct syntax *row = fragment_forms; row->pattern; row++)
        if (pattern_fits(row->pattern, form, &meaning))
            return decode_fragment_move(form, row->run, choice_in(meaning) - 1, operation);
    return false;
}
