#include "follow_memory.h"

#include "aliases.h"
#include "background.h"
#include "flags.h"
#include "following.h"
#include "origins.h"
#include "padding.h"
#include "pages.h"
#include "shared.h"
#include "sim/arithmetic/matrix_moves.h"
#include "sim/arithmetic/warpgroup_product.h"
#include "sim/execute/memory.h"
#include "sim/execute/stop.h"
#include "sim/formulas/formats.h"
#include "trials.h"

#include <string.h>

/* ---- What nothing has written ---- */

static struct taint taint_of_garbage(const struct warp *warp, const struct access *access,
                                     size_t offset, unsigned unwritten)
{
    struct taint taint = {.may_be_padding = !type_is_float(access->type)};
    for (unsigned i = 0; unwritten >> i; i++) {
        const enum padding padding =
            unwritten >> i & 1 ? padding_at(&access->array, offset + i) : IS_PADDING;
        if (padding == IS_PADDING)
            continue;
        if (!taint.bits)
            taint.offset = offset + i < NO_OFFSET ? (uint32_t)(offset + i) : NO_OFFSET;
        taint.bits |= (uint64_t)UINT8_MAX << 8 * i;
        taint.may_be_padding &= padding == MAY_BE_PADDING;
    }
    if (!taint.bits)
        return taint;
    taint.origin = origin_in_kernel(warp, access->instruction, UNWRITTEN_MEMORY, access);
    return is_let_go(warp, taint.origin) ? (struct taint){0} : taint;
}

/* ---- The function's own part of the stack ---- */

void follow_stack_load(struct warp *warp, const struct instruction *instruction, lane_mask lanes)
{
    struct taint_map *const stack = &following_of(warp)->stack;
    const size_t at = warp->frame->stack_at + instruction->offset;
    const unsigned bytes = instruction->mode;
    const lane_mask unset = lanes_without_value(warp->unwritten + at, bytes) & lanes;
    const lane_mask tainted = tainted_in((struct row){stack, at / 4}) |
                              tainted_in((struct row){stack, (at + bytes - 1) / 4});
    const struct row result = row_of(warp, instruction, 0);
    clear_taints(result, lanes);

    struct access access;
    if (unset)
        access = (struct access){instruction, LOAD, .bytes = bytes,
                                 .array = variable_in_frame(warp->frame, instruction->offset)};
    EACH_LANE_IN (lane, (unset | tainted) & lanes) {
        struct taint taint = taint_of_bytes(stack, lane, at, bytes);
        if (unset & lane_bit(lane))
            taint = either(taint, taint_of_garbage(warp, &access, at - access.array.in_stack,
                                                   unwritten_in_stack(warp, lane, at, bytes)));
        set_taint(result, lane, taint);
    }
}

void follow_stack_store(struct warp *warp, const struct instruction *instruction, lane_mask lanes,
                        lane_mask tainted)
{
    struct taint_map *const stack = &following_of(warp)->stack;
    const size_t at = warp->frame->stack_at + instruction->offset;
    const lane_mask before = tainted_in((struct row){stack, at / 4}) |
                             tainted_in((struct row){stack, (at + instruction->mode - 1) / 4});
    EACH_LANE_IN (lane, (before | tainted) & lanes)
        set_taint_of_bytes(stack, lane, at, instruction->mode,
                           source_taint(warp, instruction, 0, lane));
}

/* ---- One lane's bytes ---- */

struct place {
    struct taint_map *map;
    unsigned lane; /* or ANY_LANE */
    size_t at;
};

static struct place place_of(const struct warp *warp, const struct access *access,
                             const struct memory_facts *facts, unsigned lane)
{
    const size_t offset = access->base + access->offsets[lane];
    if (access->array.memory != LOCAL_MEMORY)
        return (struct place){facts->taints, ANY_LANE, offset};
    return (struct place){warp->watching ? &following_of(warp)->stack : NULL, lane,
                          access->array.in_stack + offset};
}

static struct taint loaded_taint(const struct warp *warp, const struct access *access,
                                 const struct memory_facts *facts, unsigned lane, unsigned skip,
                                 unsigned bytes)
{
    const struct place place = place_of(warp, access, facts, lane);
    const struct taint kept = taint_of_bytes(place.map, place.lane, place.at + skip, bytes);
    if (!(facts->reading_garbage & lane_bit(lane)))
        return kept;
    return either(kept, taint_of_garbage(warp, access, access->base + access->offsets[lane] + skip,
                                         facts->bytes[lane] >> skip & ((1U << bytes) - 1)));
}

/* Padding goes to where there may be padding too, except in a library's own buffers. */
static bool is_padding(struct taint taint, const struct access *access, size_t offset)
{
    for (unsigned i = 0; i < 8 && !access->instruction->line->is_in_cub; i++)
        if (taint.bits >> 8 * i & UINT8_MAX &&
            padding_at(&access->array, offset + i) == IS_NOT_PADDING)
            return false;
    return taint.may_be_padding;
}

static struct taint_map *map_to_write(struct warp *warp, const struct access *access)
{
    if (access->array.memory == LOCAL_MEMORY)
        return &start_following(warp)->stack;
    if (access->array.shared)
        return taints_of_shared(access->array.shared);
    need_one_core(warp->block->core); /* as this could not be undone */
    return &history_of(access->array.region)->taints;
}

/* Returns the origin of what it leaves undefined in global memory, if anything. */
static const struct origin *store_taint(struct warp *warp, const struct access *access,
                                        const struct memory_facts *facts, unsigned lane,
                                        unsigned skip, unsigned bytes, struct taint taint)
{
    const struct place place = place_of(warp, access, facts, lane);
    const struct region *const region = access->array.region;
    taint = part_of(taint, 0, bytes);
    if (access->array.memory != LOCAL_MEMORY)
        note_use(warp, taint.marks, IS_STORED);
    if (region) {
        taint.marks = 0;
        if (taint.bits && is_padding(taint, access, place.at + skip))
            taint.bits = 0;
        if (region->space != IN_DEVICE) {
            forbid(warp, access->instruction, lane, taint, "is stored where the host reads it");
            return NULL;
        }
    }
    if (is_tainted(taint) ||
        is_tainted(taint_of_bytes(place.map, place.lane, place.at + skip, bytes)))
        set_taint_of_bytes(map_to_write(warp, access), place.lane, place.at + skip, bytes, taint);
    return region && taint.bits ? taint.origin : NULL;
}

static unsigned word_bytes(const struct access *access)
{
    return access->bytes < 4 ? access->bytes : 4;
}

/* ---- Matrices and textures ----
   Their instructions deal out what they move in ways of their own. So, as in trials.h, they run
   again with the undefined bits turned over. */

static bool moves_matrix(const struct instruction *instruction)
{
    return instruction->workload.unit == FRAGMENT_MOVER || instruction->run == store_tiles;
}

bool is_on_trial(const struct warp *warp)
{
    return warp->watching && following_of(warp)->runs != REALLY;
}

static void run_on_trial(struct warp *warp, const struct instruction *instruction, enum trial how)
{
    following_of(warp)->runs = how;
    instruction->run(&warp->registers, instruction);
    following_of(warp)->runs = REALLY;
}

static void turn_over_loaded_bits(struct warp *warp, const struct access *access,
                                  const struct memory_facts *facts)
{
    struct following *const following = following_of(warp);
    EACH_LANE_IN (lane, access->lanes) {
        for (unsigned word = 0; 4 * word < access->bytes; word++) {
            const struct taint taint =
                loaded_taint(warp, access, facts, lane, 4 * word, word_bytes(access));
            access->values[word][lane] ^= (uint32_t)taint.bits;
            following->in_fragment = either(following->in_fragment, taint);
        }
    }
}

static void try_load(struct warp *warp, const struct instruction *instruction)
{
    struct following *const following = start_following(warp);
    if (following->has_been_tried)
        return;
    following->has_been_tried = true;
    const struct registers *const registers = &warp->registers;
    operand_bits before, results[2];
    for (unsigned n = 0; n < instruction->result_count; n++)
        read_operand(registers, instruction->operands[n], before[n]);
    for (unsigned turned = 0; turned < 2; turned++) {
        run_on_trial(warp, instruction, turned ? WITH_OTHER_VALUES : AS_IT_IS);
        for (unsigned n = 0; n < instruction->result_count; n++) {
            read_operand(registers, instruction->operands[n], results[turned][n]);
            write_operand(registers, instruction->operands[n], before[n]);
        }
    }
    struct taint taint = following->in_fragment;
    taint.may_be_padding = false;
    for (unsigned n = 0; n < instruction->result_count; n++) {
        EACH_LANE_IN (lane, registers->active) {
            taint.bits = results[0][n][lane] ^ results[1][n][lane];
            set_taint(row_of(warp, instruction, n), lane, taint);
        }
    }
}

static void turn_over_sources(struct warp *warp, const struct instruction *instruction)
{
    for (unsigned n = 1; n < instruction->source_count; n++) {
        uint64_t values[WARP_SIZE];
        const struct row row = row_of(warp, instruction, n);
        bool is_new = tainted_in(row);
        for (unsigned earlier = 1; earlier < n; earlier++)
            is_new &= row_of(warp, instruction, earlier).index != row.index ||
                      row_of(warp, instruction, earlier).map != row.map;
        if (!is_new)
            continue;
        read_operand(&warp->registers, instruction->operands[n], values);
        EACH_LANE (lane)
            values[lane] ^= taint_in(row, lane).bits;
        write_operand(&warp->registers, instruction->operands[n], values);
    }
}

/* It leaves the other values in memory, for the real store to compare with and replace. */
static void try_store(struct warp *warp, const struct instruction *instruction)
{
    need_one_core(warp->block->core);
    turn_over_sources(warp, instruction);
    run_on_trial(warp, instruction, AS_IT_IS);
    turn_over_sources(warp, instruction);
}

/* ---- Accesses ---- */

void prepare_for_access(struct warp *warp, const struct instruction *instruction, lane_mask lanes,
                        lane_mask tainted)
{
    struct following *const following = following_of(warp);
    const unsigned first = instruction->result_count;
    following->has_been_tried = false;
    following->in_fragment = (struct taint){0};
    following->tainted = tainted;
    EACH_LANE_IN (lane, tainted) {
        following->addresses[lane] = source_taint(warp, instruction, first, lane);
        following->data[lane] = (struct taint){0};
        for (unsigned n = first + 1; n < first + instruction->source_count; n++)
            following->data[lane] =
                either(following->data[lane], source_taint(warp, instruction, n, lane));
        forbid(warp, instruction, lane, following->addresses[lane], "is used as an index");
        following->in_fragment = either(following->in_fragment, following->data[lane]);
    }
    following->in_fragment.may_be_padding = false;
    if (moves_matrix(instruction) && !first && following->in_fragment.bits && lanes == ALL_LANES)
        try_store(warp, instruction);
}

static struct taint operands_taint(const struct warp *warp, unsigned lane)
{
    return warp->watching && following_of(warp)->tainted & lane_bit(lane)
               ? following_of(warp)->data[lane]
               : (struct taint){0};
}

static void set_result(struct warp *warp, const struct access *access, unsigned n, unsigned lane,
                       struct taint taint)
{
    if (!is_tainted(taint) || n >= access->instruction->result_count)
        return;
    start_following(warp);
    set_taint(row_of(warp, access->instruction, n), lane, taint);
}

static void follow_load(struct warp *warp, const struct access *access,
                        const struct memory_facts *facts, unsigned lane, uint32_t marks)
{
    const struct instruction *const instruction = access->instruction;
    const unsigned bytes = access->type ? type_bits(access->type) / 8 : word_bytes(access);
    const bool is_for_product = access->ordering & IS_BULK && access->work->kind != BULK_COPY;
    if (!is_for_product)
        forbid(warp, instruction, lane, operands_taint(warp, lane), "is used as an index");
    for (unsigned n = 0; n * bytes < access->bytes; n++) {
        struct taint taint = loaded_taint(warp, access, facts, lane, n * bytes, bytes);
        taint.marks |= marks;
        if (access->type) {
            set_result(warp, access, n, lane, taint);
        } else if (access->ordering & IS_PRINTED) {
            note_use(warp, taint.marks, IS_STORED);
            if (taint.bits)
                report_use(warp, lane, instruction, taint, "is printed");
        } else if (is_for_product) {
            use_behind(warp, access)->taint = either(use_behind(warp, access)->taint, taint);
        } else if (taint.bits && instruction->result_count) {
            try_load(warp, instruction);
        } else if (taint.bits) {
            struct following *const following = start_following(warp);
            if (!(following->copied & lane_bit(lane)))
                memset(following->copies[lane], 0, sizeof *following->copies);
            following->copied |= lane_bit(lane);
            following->copies[lane][n] = taint;
        }
    }
}

static struct taint taint_to_store(const struct warp *warp, const struct access *access,
                                   unsigned lane, unsigned n)
{
    const struct following *const following = following_of(warp);
    if (!warp->watching)
        return (struct taint){0};
    if (access->type)
        return source_taint(warp, access->instruction, 1 + n, lane);
    if (access->ordering & (IS_ASYNC | IS_BULK))
        return following->copied & lane_bit(lane) ? following->copies[lane][n] : (struct taint){0};
    struct taint taint = following->in_fragment;
    if (taint.bits && moves_matrix(access->instruction))
        taint.bits = access->values[n][lane] ^ peek_memory(warp, access, lane, 4 * n, 4);
    return taint;
}

static const struct origin *follow_store(struct warp *warp, const struct access *access,
                                         const struct memory_facts *facts, unsigned lane)
{
    const unsigned bytes = access->type ? type_bits(access->type) / 8 : word_bytes(access);
    const struct origin *stored = NULL;
    for (unsigned n = 0; n * bytes < access->bytes; n++) {
        const struct origin *const origin = store_taint(warp, access, facts, lane, n * bytes, bytes,
                                                        taint_to_store(warp, access, lane, n));
        stored = origin ? origin : stored;
    }
    return stored;
}

/* The lanes take turns, so only the first at an address finds it unwritten. What it leaves is as
   undefined, unless it exchanges. */
static const struct origin *follow_update(struct warp *warp, const struct access *access,
                                          struct memory_facts *facts, unsigned lane, uint32_t marks)
{
    EACH_LANE_IN (earlier, facts->reading_garbage & (lane_bit(lane) - 1))
        if (access->offsets[earlier] == access->offsets[lane])
            facts->reading_garbage &= ~lane_bit(lane);
    const struct instruction *const instruction = access->instruction;
    const unsigned bytes = access->type ? type_bits(access->type) / 8 : access->bytes;
    const struct origin *stored = NULL;
    for (unsigned n = 0; n * bytes < access->bytes; n++) {
        struct taint old = loaded_taint(warp, access, facts, lane, n * bytes, bytes);
        struct taint left = operands_taint(warp, lane);
        if (is_tainted(left) && bytes < access->bytes && !(access->ordering & COMPARES))
            left = source_taint(warp, instruction, instruction->result_count + 1 + n, lane);
        left = access->ordering & OVERWRITES ? left : either(old, left);
        left.bits = left.bits ? UINT64_MAX : 0;
        left.may_be_padding = false;
        old.marks |= marks;
        set_result(warp, access, n, lane, old);
        const struct origin *const origin =
            store_taint(warp, access, facts, lane, n * bytes, bytes, left);
        if (origin) {
            facts->taints = &history_of(access->array.region)->taints;
            stored = origin;
        }
    }
    return stored;
}

static lane_mask lanes_to_follow(const struct warp *warp, const struct access *access,
                                 const struct memory_facts *facts)
{
    const struct following *const following = warp->watching ? following_of(warp) : NULL;
    struct taint_map *const map = place_of(warp, access, facts, first_lane(access->lanes)).map;
    lane_mask lanes = facts->reading_garbage;
    if (following)
        lanes |= following->in_fragment.bits ? ALL_LANES : following->tainted | following->copied;
    EACH_LANE_IN (lane, map && map->rows_in_use ? access->lanes & ~lanes : 0) {
        const struct place place = place_of(warp, access, facts, lane);
        for (unsigned skip = 0; skip < access->bytes; skip += 4)
            lanes |= word_is_tainted(map, place.lane, place.at + skip) ? lane_bit(lane) : 0;
    }
    /* A lane's atomic may leave a taint for a later one. */
    return access->lanes & (lanes && access->action == UPDATE ? ALL_LANES : lanes);
}

void follow_access(struct warp *warp, const struct access *access, struct memory_facts *facts,
                   uint32_t marks)
{
    if (is_on_trial(warp)) {
        if (following_of(warp)->runs == WITH_OTHER_VALUES)
            turn_over_loaded_bits(warp, access, facts);
        return;
    }
    if (access->action == FINISH_COPY)
        return;
    const bool is_bulk = access->ordering & IS_BULK;
    if (warp->watching && !is_bulk)
        check_aliases(warp, access);

    const struct origin *stored = NULL;
    EACH_LANE_IN (lane, marks ? access->lanes : lanes_to_follow(warp, access, facts)) {
        const struct origin *origin = NULL;
        if (access->action == LOAD)
            follow_load(warp, access, facts, lane, marks);
        else if (access->action == STORE)
            origin = follow_store(warp, access, facts, lane);
        else
            origin = follow_update(warp, access, facts, lane, marks);
        stored = origin ? origin : stored;
    }
    if (stored)
        count_store(warp, stored);
    if (warp->watching && access->ordering & IS_ASYNC)
        following_of(warp)->copied &= ~access->lanes;
    if (warp->watching && is_bulk && access->action != LOAD && !access->work->has_more_targets)
        following_of(warp)->copied &= ~access->lanes;
}

/* A wgmma is too large to try again. But garbage is a NaN in each of its types, and so is every sum
   that garbage has gone into. */
void follow_product(struct warp *warp, const struct instruction *instruction, struct taint factors)
{
    const struct registers *const registers = &warp->registers;
    const enum product_type type = (union product_mode){instruction->mode}.sums;
    struct taint taint =
        warp->watching ? either(factors, following_of(warp)->in_fragment) : factors;
    taint.may_be_padding = false;
    taint.marks = 0;
    if (!taint.bits || type == OF_S32)
        return;
    start_following(warp);
    for (unsigned n = 0; n < instruction->result_count; n++) {
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
            const uint32_t sum = OPERAND(uint32_t, n)[lane];
            taint.bits = type == OF_F32 ? (isnan(as_float(sum)) ? UINT32_MAX : 0)
                                        : (isnan(half_to_float(sum)) ? UINT16_MAX : 0) |
                                              (isnan(half_to_float(sum >> 16)) ? 0xFFFF0000 : 0);
            set_taint(row_of(warp, instruction, n), lane, taint);
        }
    }
}
