#include "async.h"

#include "lane_memory.h"
#include "load_store.h"
#include "mbarriers.h"
#include "memory.h"

enum { HAS_COUNT = 1, COUNTS_AS_ARRIVAL = 2 }; /* modes */

/* Bytes past a lane's source size are filled with zeros. */
static void load_source(struct registers *registers, const struct instruction *instruction,
                        unsigned bytes, uint32_t values[][WARP_SIZE])
{
    const uint64_t *const sources = OPERAND(uint64_t, 1);
    lane_mask whole = registers->active;
    if (instruction->mode & HAS_COUNT && instruction->operands[3].bytes == 0)
        whole &= ~PREDICATE(3);
    EACH_LANE_IN (lane,
                  instruction->mode & HAS_COUNT && instruction->operands[3].bytes ? whole : 0) {
        const uint32_t size = OPERAND(uint32_t, 3)[lane];
        if (size > bytes)
            misuse(registers, instruction, lane,
                   words("cp.async is told to read %u bytes, but copies only %u.", size, bytes));
        whole &= size < bytes ? ~lane_bit(lane) : ALL_LANES;
        for (unsigned i = 0; size < bytes && i < size; i++) {
            uint64_t addresses[WARP_SIZE] = {0};
            uint32_t byte[1][WARP_SIZE];
            addresses[lane] = sources[lane] + i;
            load_lanes(registers, instruction, lane_bit(lane), addresses, 1, byte);
            values[i / 4][lane] |= byte[0][lane] << i % 4 * 8;
        }
    }
    load_lanes(registers, instruction, whole, sources, bytes, values);
}

/* The data moves at once, but the observer is told that it may not be used yet. */
static void start_copy(struct registers *registers, const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    struct core *const core = warp->block->core;
    const unsigned bytes = OPERAND(uint32_t, 2)[first_lane(registers->active)];
    if (bytes != 4 && bytes != 8 && bytes != 16)
        misuse(registers, instruction, first_lane(registers->active),
               words("cp.async copies 4, 8 or 16 bytes, not %u.", bytes));
    _Alignas(64) uint32_t values[4][WARP_SIZE] = {0};
    load_source(registers, instruction, bytes, values);

    struct pending_copy *const copy =
        core->spare_copies ? core->spare_copies : pool_take(&core->pool, sizeof *copy);
    core->spare_copies = copy->next;
    copy->lanes = registers->active;
    copy->bytes = bytes;
    copy->next = warp->copies;
    warp->copies = copy;
    lane_addresses(registers, instruction, 0, copy->targets);
    EACH_LANE (lane)
        copy->groups[lane] = warp->copy_groups[lane];
    struct access access = {instruction, STORE, IS_ASYNC, bytes, .values = values};
    access_memory(warp, &access, registers->active, copy->targets);
}

static void commit_group(struct registers *registers, const struct instruction *instruction)
{
    (void)instruction;
    EACH_LANE_IN (lane, registers->active)
        warp_of(registers)->copy_groups[lane]++;
}

/* A copy's age is how many groups have been committed since it started. */
static void finish_copies(struct registers *registers, const struct instruction *instruction,
                          uint32_t from_age)
{
    struct warp *const warp = warp_of(registers);
    for (struct pending_copy **link = &warp->copies; *link;) {
        struct pending_copy *const copy = *link;
        lane_mask done = 0;
        EACH_LANE_IN (lane, copy->lanes & registers->active)
            done |= warp->copy_groups[lane] - copy->groups[lane] >= from_age ? lane_bit(lane) : 0;
        struct access access = {instruction, FINISH_COPY, .bytes = copy->bytes};
        access_memory(warp, &access, done, copy->targets);
        copy->lanes &= ~done;
        if (copy->lanes) {
            link = &copy->next;
        } else {
            *link = copy->next;
            copy->next = warp->block->core->spare_copies;
            warp->block->core->spare_copies = copy;
        }
    }
}

static void wait_for_copies(struct registers *registers, const struct instruction *instruction)
{
    finish_copies(
        registers, instruction,
        instruction->source_count ? OPERAND(uint32_t, 0)[first_lane(registers->active)] + 1 : 0);
}

static void arrive_after_copies(struct registers *registers, const struct instruction *instruction)
{
    finish_copies(registers, instruction, 0);
    uint64_t addresses[WARP_SIZE];
    lane_addresses(registers, instruction, 0, addresses);
    const struct mbarrier_change change = {.arrivals = instruction->mode == COUNTS_AS_ARRIVAL};
    EACH_LANE_IN (lane, registers->active)
        change_mbarrier(warp_of(registers), instruction, lane, addresses[lane], change);
}

static void decode_copy(struct form *form, struct operation *operation)
{
    if (form_take(form, "commit_group")) {
        *operation = (struct operation){.run = commit_group};
    } else if (form_take_one_of(form, "wait_group wait_all") >= 0) {
        *operation = (struct operation){wait_for_copies, .source_count = form->group_count > 0,
                                        .types = {U32}};
    } else if (form_take(form, "mbarrier") && form_take(form, "arrive")) {
        *operation = (struct operation){arrive_after_copies,
                                        form_take(form, "noinc") ? COUNTS_AS_ARRIVAL : 0,
                                        .source_count = 1, .types = {ADDRESS}};
    } else {
        const bool has_policy = take_cache_hints(form);
        const bool has_size = form->group_count > 3U + has_policy;
        *operation = (struct operation){
            start_copy, has_size ? HAS_COUNT : 0, .source_count = 3U + has_size + has_policy,
            .types = {ADDRESS, B64, U32, has_size ? NO_TYPE : B64, B64}};
    }
}

bool decode_async(struct form *form, struct operation *operation)
{
    if (!form_is(form, "cp") || !form_take(form, "async"))
        return false;
    decode_copy(form, operation);
    operation->effect = USES_MEMORY;
    return true;
}
