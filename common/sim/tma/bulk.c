#include "bulk.h"

#include "sim/arithmetic/arithmetic.h"
#include "sim/execute/clusters.h"
#include "sim/execute/lane_memory.h"
#include "sim/execute/load_store.h"
#include "sim/execute/mbarriers.h"
#include "sim/execute/memory.h"
#include "sim/execute/tensor_map.h"
#include "tiles.h"

/* The sources are as in PTX: the target, the source, and a size; or with a tensor map and its
   coordinates in place of one address and the size. A barrier and a mask of blocks may follow. */
union bulk_mode {
    uint32_t all;
    struct {
        bool is_to_shared : 1, multicasts : 1;
        uint8_t rank, type;
        int8_t reduction; /* an atomic's action, or -1 */
    };
};

static void add_target(struct bulk_copy *copy, unsigned lane, uint64_t shift, uint64_t barrier)
{
    copy->shifts[copy->target_count] = shift;
    struct background_work *const work = &copy->targets[copy->target_count++];
    *work = (struct background_work){BULK_COPY, .lane = lane};
    if (copy->is_to_shared)
        work->barrier = find_mbarrier(copy->warp, copy->instruction, lane, barrier);
}

static void require_one_block(struct warp *warp, const struct instruction *instruction,
                              unsigned lane, uint64_t target, struct mbarrier_place barrier)
{
    const struct shared_array *const array = array_at(warp, instruction, target).shared;
    if (array && barrier.array && array->block != barrier.array->block)
        misuse(&warp->registers, instruction, lane,
               words("This data goes to the block of rank %u, but reports to an mbarrier in the "
                     "block of rank %u. Map both addresses to the same block.",
                     array->block->rank, barrier.array->block->rank));
}

static uint64_t add_run(struct bulk_copy *copy, uint64_t from, uint64_t to, uint32_t bytes)
{
    if ((bytes | from | to) % PIECE_BYTES)
        misuse(&copy->warp->registers, copy->instruction, copy->targets->lane,
               words("Misaligned: a bulk copy's size and both its addresses must be multiples of "
                     "16 bytes, but this one's %s is not.",
                     bytes % PIECE_BYTES  ? "size"
                     : from % PIECE_BYTES ? "source"
                                          : "target"));
    for (uint32_t at = 0; at < bytes; at += PIECE_BYTES)
        add_piece(copy, from + at, to + at, PIECE_BYTES);
    return bytes;
}

static uint64_t add_data(struct bulk_copy *copy, unsigned lane, unsigned rank)
{
    const struct registers *const registers = &copy->warp->registers;
    const struct instruction *const instruction = copy->instruction;
    if (!rank)
        return add_run(copy, OPERAND(uint64_t, 1)[lane], OPERAND(uint64_t, 0)[lane],
                       OPERAND(uint32_t, 2)[lane]);
    const unsigned map_at = copy->is_to_shared;
    int32_t corner[MOST_AXES];
    for (unsigned axis = 0; axis < rank; axis++)
        corner[axis] = OPERAND(int32_t, map_at + 1 + axis)[lane];
    return add_tile(copy,
                    (struct tile){OPERAND(uint64_t, map_at)[lane],
                                  OPERAND(uint64_t, map_at ? 0 : 1 + rank)[lane], rank, corner});
}

static void copy_for_lane(struct registers *registers, const struct instruction *instruction,
                          unsigned lane)
{
    struct warp *const warp = warp_of(registers);
    const union bulk_mode mode = {instruction->mode};
    struct bulk_copy copy = {warp,
                             instruction,
                             mode.is_to_shared,
                             .reduction = mode.reduction,
                             .type = mode.type,
                             .element_bytes = type_bits(mode.type) / 8,
                             .flushes = true};
    const unsigned barrier_at = mode.rank ? 2 + mode.rank : 3;
    const uint64_t to = OPERAND(uint64_t, 0)[lane];
    const uint64_t barrier = mode.is_to_shared ? OPERAND(uint64_t, barrier_at)[lane] : 0;
    EACH_LANE_IN (rank, mode.multicasts ? OPERAND(uint32_t, barrier_at + 1)[lane] & UINT16_MAX : 0)
        add_target(&copy, lane, address_in_rank(warp, instruction, lane, to, rank) - to,
                   address_in_rank(warp, instruction, lane, barrier, rank));
    if (!mode.multicasts)
        add_target(&copy, lane, 0, barrier);
    if (!copy.target_count)
        return;
    if (mode.is_to_shared && !mode.multicasts)
        require_one_block(warp, instruction, lane, to, copy.targets->barrier);

    const struct mbarrier_change delivery = {.bytes = -(int64_t)add_data(&copy, lane, mode.rank)};
    finish_pieces(&copy);
    for (unsigned i = 0; mode.is_to_shared && i < copy.target_count; i++)
        change_mbarrier(warp, instruction, lane,
                        address_in_rank(warp, instruction, lane, barrier,
                                        copy.targets[i].barrier.array->block->rank),
                        delivery);
}

static void start_copies(struct registers *registers, const struct instruction *instruction)
{
    EACH_LANE_IN (lane, registers->active)
        copy_for_lane(registers, instruction, lane);
}

static void commit_copies(struct registers *registers, const struct instruction *instruction)
{
    (void)instruction;
    EACH_LANE_IN (lane, registers->active)
        warp_of(registers)->bulk_groups[lane]++;
}

static void wait_for_copies(struct registers *registers, const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    TELL_ASYNC(warp->block, waits_for_groups, warp, BULK_COPY, OPERAND(uint32_t, 0)[0]);
}

/* ---- st.async and red.async: an address, some values, and a barrier ---- */

static uint64_t value_of(const struct registers *registers, const struct instruction *instruction,
                         unsigned n, unsigned lane)
{
    return instruction->operands[n].bytes == 8 ? OPERAND(uint64_t, n)[lane]
                                               : OPERAND(uint32_t, n)[lane];
}

static uint64_t reduced(struct registers *registers, const struct access *access, unsigned lane,
                        uint64_t old)
{
    const union bulk_mode mode = {access->instruction->mode};
    return atomic_result(mode.reduction, mode.type, old,
                         value_of(registers, access->instruction, 1, lane), 0, true);
}

static void store_and_report(struct registers *registers, const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    const union bulk_mode mode = {instruction->mode};
    const unsigned count = instruction->source_count - 2U, each = type_bits(mode.type) / 32;
    const uint64_t *const targets = OPERAND(uint64_t, 0), *const barriers =
                                                              OPERAND(uint64_t, count + 1);
    _Alignas(64) uint32_t values[PIECE_WORDS][WARP_SIZE] = {0};
    EACH_LANE_IN (lane, registers->active) {
        require_one_block(warp, instruction, lane, targets[lane],
                          find_mbarrier(warp, instruction, lane, barriers[lane]));
        for (unsigned word = 0; word < count * each; word++)
            values[word][lane] =
                (uint32_t)(value_of(registers, instruction, 1 + word / each, lane) >>
                           word % each * 32);
    }
    const bool reduces = mode.reduction >= 0;
    struct access access = {
        instruction, reduces ? UPDATE : STORE, reduces ? STRONG : 0, 4 * count * each,
        mode.type,   .values = values};
    uint64_t old[WARP_SIZE];
    if (reduces)
        update_memory(warp, &access, targets, reduced, NULL, old);
    else
        access_memory(warp, &access, registers->active, targets);
    EACH_LANE_IN (lane, registers->active)
        change_mbarrier(warp, instruction, lane, barriers[lane],
                        (struct mbarrier_change){.bytes = -(int64_t)access.bytes});
}

/* ---- The forms ---- */

static void add_source(struct operation *operation, enum type type, unsigned count)
{
    while (count-- > 0)
        operation->types[operation->source_count++] = type;
}

static int8_t take_reduction(struct form *form)
{
    form_take(form, "noftz");
    return (int8_t)form_take_one_of(form,
                                    "add min max and or xor inc dec"); /* as atomic_result counts */
}

static bool decode_store(struct form *form, struct operation *operation)
{
    const unsigned count = 1U << (form_take_one_of(form, "v2 v4") + 1);
    const enum type type = form->types[0], address = form->names_cluster ? SHARED_ADDRESS : B64;
    const union bulk_mode mode = {.type = (uint8_t)type, .reduction = take_reduction(form)};
    take_ordering(form);
    *operation = (struct operation){store_and_report, mode.all, .effect = USES_MEMORY};
    add_source(operation, address, 1);
    add_source(operation, type, count);
    add_source(operation, address, 1);
    return form_take(form, "mbarrier::complete_tx::bytes") && type_bits(type) >= 32 &&
           count * type_bits(type) <= 8 * PIECE_BYTES;
}

static bool decode_copy(struct form *form, struct operation *operation)
{
    const unsigned rank =
        form_take(form, "tensor") ? 1U + (unsigned)form_take_one_of(form, "1d 2d 3d 4d 5d") : 0;
    const bool has_policy = take_cache_hints(form);
    form_take(form, "tile");
    if (form_take(form, "prefetch")) {
        *operation = (struct operation){do_nothing, .effect = USES_MEMORY};
        add_source(operation, B64, 1);
        add_source(operation, U32, rank ? rank : 1);
        add_source(operation, B64, has_policy);
        return true;
    }
    const int way = form_take_one_of(form, "bulk_group mbarrier::complete_tx::bytes");
    const union bulk_mode mode = {.is_to_shared = way == 1,
                                  .multicasts = form_take(form, "multicast::cluster"),
                                  .rank = (uint8_t)rank,
                                  .type = (uint8_t)(form->type_count ? form->types[0] : B32),
                                  .reduction = take_reduction(form)};
    *operation = (struct operation){start_copies, mode.all, .effect = IN_BACKGROUND};
    add_source(operation, mode.is_to_shared ? SHARED_ADDRESS : B64, 1);
    add_source(operation, S32, mode.is_to_shared ? 0 : rank);
    add_source(operation, form->has_shared_source ? SHARED_ADDRESS : B64, 1);
    add_source(operation, S32, !rank ? 1 : mode.is_to_shared ? rank : 0);
    add_source(operation, SHARED_ADDRESS, mode.is_to_shared);
    add_source(operation, B16, mode.multicasts);
    add_source(operation, B64, has_policy);
    return way >= 0 && form_take(form, "reduce") == (mode.reduction >= 0);
}

bool decode_bulk(struct form *form, struct operation *operation)
{
    if (!form->is_for_hopper || !form_take(form, "async"))
        return false;
    if (form_is(form, "st") || form_is(form, "red"))
        return decode_store(form, operation);
    if (!form_is(form, "cp") || !form_take(form, "bulk"))
        return false;
    if (form_take(form, "commit_group")) {
        *operation = (struct operation){commit_copies, .effect = USES_MEMORY};
    } else if (form_take(form, "wait_group")) {
        form_take(form, "read");
        *operation = (struct operation){wait_for_copies, .effect = USES_MEMORY, .source_count = 1,
                                        .types = {U32}};
    } else {
        return decode_copy(form, operation);
    }
    return true;
}
