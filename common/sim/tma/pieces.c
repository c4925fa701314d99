#include "pieces.h"

#include "sim/arithmetic/arithmetic.h"
#include "sim/execute/memory.h"
#include "sim/formulas/formats.h"

typedef uint32_t piece_values[PIECE_WORDS][WARP_SIZE];

static uint64_t element_of(uint32_t (*values)[WARP_SIZE], unsigned lane, unsigned at,
                           unsigned bytes)
{
    if (bytes == 8)
        return values[at / 4][lane] | (uint64_t)values[at / 4 + 1][lane] << 32;
    return values[at / 4][lane] >> at % 4 * 8 & UINT32_MAX >> (32 - 8 * bytes);
}

static void set_element(piece_values values, unsigned lane, unsigned at, unsigned bytes,
                        uint64_t element)
{
    const uint64_t change = element_of(values, lane, at, bytes) ^ element;
    values[at / 4][lane] ^= (uint32_t)change << at % 4 * 8;
    if (bytes == 8)
        values[at / 4 + 1][lane] ^= (uint32_t)(change >> 32);
}

static lane_mask pieces_with(const struct bulk_copy *copy, unsigned fewest, unsigned most)
{
    lane_mask lanes = 0;
    for (unsigned lane = 0; lane < copy->count; lane++)
        lanes |= copy->inside[lane] >= fewest && copy->inside[lane] <= most ? lane_bit(lane) : 0;
    return lanes;
}

static struct access access_for(struct bulk_copy *copy, enum action action, unsigned bytes,
                                uint64_t added, uint32_t (*values)[WARP_SIZE])
{
    return (struct access){
        copy->instruction,    action, IS_BULK, bytes, .added = added, .values = values,
        .work = copy->targets};
}

/* At a tensor's edge a piece may be only partly inside it. That part comes an element at a time. */
static void load_parts(struct bulk_copy *copy, piece_values values)
{
    const unsigned bytes = copy->element_bytes;
    for (unsigned at = 0; at < PIECE_BYTES; at += bytes) {
        const lane_mask lanes = pieces_with(copy, at + 1, PIECE_BYTES - 1);
        if (!lanes)
            return;
        _Alignas(64) piece_values part = {0};
        struct access access = access_for(copy, LOAD, bytes, at, part);
        access_memory(copy->warp, &access, lanes, copy->from);
        EACH_LANE_IN (lane, lanes)
            set_element(values, lane, at, bytes, element_of(part, lane, 0, bytes));
    }
}

static void load_pieces(struct bulk_copy *copy, lane_mask all, piece_values values)
{
    const lane_mask whole = pieces_with(copy, PIECE_BYTES, PIECE_BYTES);
    struct access access = access_for(copy, LOAD, PIECE_BYTES, 0, values);
    access_memory(copy->warp, &access, whole, copy->from);
    EACH_LANE_IN (lane, all & ~whole)
        for (unsigned word = 0; word < PIECE_WORDS; word++)
            values[word][lane] = copy->fill;
    if (whole != all)
        load_parts(copy, values);
    EACH_LANE_IN (lane, copy->type == TF32 && copy->is_to_shared ? all : 0)
        for (unsigned word = 0; 4 * word < copy->inside[lane]; word++)
            values[word][lane] = shift_rounding(values[word][lane], 13) << 13;
}

/* `added` is the element's place in its piece. */
static uint64_t reduced(struct registers *registers, const struct access *access, unsigned lane,
                        uint64_t old)
{
    (void)registers;
    const struct bulk_copy *const copy =
        (const struct bulk_copy *)((const char *)access->work -
                                   offsetof(struct bulk_copy, targets));
    const uint64_t element =
        element_of(access->values, lane, (unsigned)access->added, access->bytes);
    return atomic_result(copy->reduction, copy->type == TF32 ? F32 : copy->type, old, element, 0,
                         !copy->flushes);
}

static void reduce_pieces(struct bulk_copy *copy, lane_mask all, piece_values values)
{
    struct registers *const registers = &copy->warp->registers;
    const lane_mask active = registers->active;
    registers->active = all;
    for (unsigned at = 0; at < PIECE_BYTES; at += copy->element_bytes) {
        uint64_t old[WARP_SIZE];
        struct access access = access_for(copy, UPDATE, copy->element_bytes, at, values);
        access.ordering |= STRONG;
        update_memory(copy->warp, &access, copy->to, reduced, NULL, old);
    }
    registers->active = active;
}

static void store_pieces(struct bulk_copy *copy, lane_mask all, piece_values values)
{
    for (unsigned i = 0; i < copy->target_count; i++) {
        struct access access = access_for(copy, STORE, PIECE_BYTES, copy->shifts[i], values);
        access.work = &copy->targets[i];
        access.work->has_more_targets = i + 1 < copy->target_count;
        access_memory(copy->warp, &access, all, copy->to);
    }
}

void finish_pieces(struct bulk_copy *copy)
{
    if (!copy->count)
        return;
    const lane_mask all = ALL_LANES >> (WARP_SIZE - copy->count);
    _Alignas(64) piece_values values;
    load_pieces(copy, all, values);
    if (copy->reduction >= 0)
        reduce_pieces(copy, all, values);
    else
        store_pieces(copy, all, values);
    copy->count = 0;
}

void add_piece(struct bulk_copy *copy, uint64_t from, uint64_t to, unsigned inside)
{
    copy->from[copy->count] = from;
    copy->to[copy->count] = to;
    copy->inside[copy->count++] = (uint8_t)inside;
    if (copy->count == WARP_SIZE)
        finish_pieces(copy);
}
