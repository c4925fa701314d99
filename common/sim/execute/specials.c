#include "specials.h"

#include "load_store.h"
#include "stop.h"

#include <string.h>

enum special {
    LANE_EQUAL = LANE + 1,
    LANES_BELOW,
    LANES_UP_TO,
    LANES_ABOVE,
    LANES_FROM,
    WARP,
    WARP_COUNT,
    CLUSTER_INDEX, /* these four have three axes each */
    CLUSTER_COUNT = CLUSTER_INDEX + 3,
    INDEX_IN_CLUSTER = CLUSTER_COUNT + 3,
    CLUSTER_SHAPE = INDEX_IN_CLUSTER + 3,
    RANK_IN_CLUSTER = CLUSTER_SHAPE + 3,
    CLUSTER_SIZE,
    NAMES_CLUSTER,
    SM,
    SM_COUNT,
    GRID_NUMBER,
    DYNAMIC_SHARED_BYTES,
    ALL_SHARED_BYTES,
    RESERVED_SHARED_START,
    RESERVED_SHARED_END,
    RESERVED_SHARED_ROOM,
    WORKSPACE_HIGH,
    WORKSPACE_LOW,
    CLOCK,
    CLOCK_HIGH,
    WIDE_CLOCK
};

static const struct {
    const char *name;
    unsigned special;
} names[] = {{"%tid.x", THREAD_INDEX},
             {"%tid.y", THREAD_INDEX + 1},
             {"%tid.z", THREAD_INDEX + 2},
             {"%ntid.x", BLOCK_SIZE},
             {"%ntid.y", BLOCK_SIZE + 1},
             {"%ntid.z", BLOCK_SIZE + 2},
             {"%ctaid.x", BLOCK_INDEX},
             {"%ctaid.y", BLOCK_INDEX + 1},
             {"%ctaid.z", BLOCK_INDEX + 2},
             {"%nctaid.x", GRID_SIZE},
             {"%nctaid.y", GRID_SIZE + 1},
             {"%nctaid.z", GRID_SIZE + 2},
             {"%laneid", LANE},
             {"%lanemask_eq", LANE_EQUAL},
             {"%lanemask_lt", LANES_BELOW},
             {"%lanemask_le", LANES_UP_TO},
             {"%lanemask_gt", LANES_ABOVE},
             {"%lanemask_ge", LANES_FROM},
             {"%warpid", WARP},
             {"%nwarpid", WARP_COUNT},
             {"%clusterid.x", CLUSTER_INDEX},
             {"%clusterid.y", CLUSTER_INDEX + 1},
             {"%clusterid.z", CLUSTER_INDEX + 2},
             {"%nclusterid.x", CLUSTER_COUNT},
             {"%nclusterid.y", CLUSTER_COUNT + 1},
             {"%nclusterid.z", CLUSTER_COUNT + 2},
             {"%cluster_ctaid.x", INDEX_IN_CLUSTER},
             {"%cluster_ctaid.y", INDEX_IN_CLUSTER + 1},
             {"%cluster_ctaid.z", INDEX_IN_CLUSTER + 2},
             {"%cluster_nctaid.x", CLUSTER_SHAPE},
             {"%cluster_nctaid.y", CLUSTER_SHAPE + 1},
             {"%cluster_nctaid.z", CLUSTER_SHAPE + 2},
             {"%cluster_ctarank", RANK_IN_CLUSTER},
             {"%cluster_nctarank", CLUSTER_SIZE},
             {"%is_explicit_cluster", NAMES_CLUSTER},
             {"%smid", SM},
             {"%nsmid", SM_COUNT},
             {"%gridid", GRID_NUMBER},
             {"%dynamic_smem_size", DYNAMIC_SHARED_BYTES},
             {"%total_smem_size", ALL_SHARED_BYTES},
             {"%reserved_smem_offset_begin", RESERVED_SHARED_START},
             {"%reserved_smem_offset_0", RESERVED_SHARED_START},
             {"%reserved_smem_offset_1", RESERVED_SHARED_START},
             {"%reserved_smem_offset_end", RESERVED_SHARED_END},
             {"%reserved_smem_offset_cap", RESERVED_SHARED_ROOM},
             {"%envreg1", WORKSPACE_HIGH},
             {"%envreg2", WORKSPACE_LOW},
             {"%clock", CLOCK},
             {"%clock_hi", CLOCK_HIGH},
             {"%globaltimer_lo", CLOCK},
             {"%globaltimer_hi", CLOCK_HIGH},
             {"%clock64", WIDE_CLOCK},
             {"%globaltimer", WIDE_CLOCK}};

/* It counts readings, not time, and fast enough that a loop which waits for it soon ends. */
static uint64_t read_clock(struct block *block)
{
    first_in_cluster(block)->repeats.read_clock = true;
    return block->clock += 256;
}

static uint32_t axis_of(struct triple triple, unsigned axis)
{
    return axis == 0 ? triple.x : axis == 1 ? triple.y : triple.z;
}

static uint32_t along_clusters(const struct block *block, unsigned special)
{
    const struct launch *const launch = block->core->grid->launch;
    const unsigned axis = (special - CLUSTER_INDEX) % 3;
    const uint32_t size = axis_of(launch->cluster, axis), index = axis_of(block->index, axis);
    return special >= CLUSTER_SHAPE      ? size
           : special >= INDEX_IN_CLUSTER ? index % size
           : special >= CLUSTER_COUNT    ? axis_of(launch->grid, axis) / size
                                         : index / size;
}

static uint64_t value_for_warp(const struct warp *warp, unsigned special)
{
    const struct grid *const grid = warp->block->core->grid;
    const struct launch *const launch = grid->launch;
    const uint64_t workspace = grid->workspace ? grid->workspace->start : 0;
    if (special < LANE)
        return axis_of(special >= GRID_SIZE     ? launch->grid
                       : special >= BLOCK_INDEX ? warp->block->index
                                                : launch->block,
                       special % 3);
    if (special >= CLUSTER_INDEX && special < RANK_IN_CLUSTER)
        return along_clusters(warp->block, special);
    switch (special) {
    case RANK_IN_CLUSTER:
        return warp->block->rank;
    case CLUSTER_SIZE:
        return grid->cluster_size;
    case NAMES_CLUSTER:
        return launch->names_cluster ? ALL_LANES : 0;
    case WARP:
        return warp->index;
    case WARP_COUNT:
        return launch->kernel->capability < 80 ? 32 : 64;
    case SM:
        return warp->block->number % launch->sm_count;
    case SM_COUNT:
        return launch->sm_count;
    case GRID_NUMBER:
        return grid->serial_number;
    case DYNAMIC_SHARED_BYTES:
        return launch->dynamic_shared_bytes;
    case ALL_SHARED_BYTES:
        return launch->dynamic_shared_bytes + launch->kernel->shared_bytes;
    case RESERVED_SHARED_START:
        return shared_start(RESERVED_SHARED);
    case RESERVED_SHARED_END:
        return shared_start(RESERVED_SHARED) + RESERVED_SHARED_BYTES;
    case RESERVED_SHARED_ROOM:
        return RESERVED_SHARED_BYTES;
    case WORKSPACE_HIGH:
        return workspace >> 32;
    case WORKSPACE_LOW:
        return workspace;
    default:
        return read_clock(warp->block) >> (special == CLOCK_HIGH ? 32 : 0);
    }
}

VECTORISED static void read_for_warp(struct registers *registers,
                                     const struct instruction *instruction)
{
    const uint64_t value = value_for_warp(warp_of(registers), instruction->mode);
    uint64_t *const wide = OPERAND(uint64_t, 0);
    uint32_t *const narrow = OPERAND(uint32_t, 0);
    if (instruction->operands[0].bytes == 0) {
        PREDICATE(0) = (lane_mask)value;
    } else if (instruction->operands[0].bytes == 8) {
        EACH_LANE (lane)
            wide[lane] = value;
    } else {
        EACH_LANE (lane)
            narrow[lane] = (uint32_t)value;
    }
}

VECTORISED static void read_thread_index(struct registers *registers,
                                         const struct instruction *instruction)
{
    const struct warp *const warp = warp_of(registers);
    const uint32_t *const index =
        &warp->block->core->grid->thread_index[instruction->mode][(size_t)warp->index * WARP_SIZE];
    uint32_t *const result = OPERAND(uint32_t, 0);
    EACH_LANE (lane)
        result[lane] = index[lane];
}

VECTORISED static void read_lane(struct registers *registers, const struct instruction *instruction)
{
    uint32_t *const result = OPERAND(uint32_t, 0);
    const unsigned special = instruction->mode;
    const uint32_t below = special == LANES_BELOW || special == LANES_UP_TO ? UINT32_MAX : 0;
    const uint32_t above = special == LANES_ABOVE || special == LANES_FROM ? UINT32_MAX : 0;
    const uint32_t own = special == LANES_BELOW || special == LANES_ABOVE ? 0 : UINT32_MAX;
    EACH_LANE (lane) {
        const uint32_t bit = lane_bits[lane];
        result[lane] =
            special == LANE ? lane : ((bit - 1) & below) | (bit & own) | (-(2 * bit) & above);
    }
}

bool decode_special_register(const char *name, struct operation *operation)
{
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(names[i].name, name) != 0)
            continue;
        const unsigned special = names[i].special;
        *operation =
            (struct operation){.run = special < BLOCK_SIZE                ? read_thread_index
                                      : special >= LANE && special < WARP ? read_lane
                                                                          : read_for_warp,
                               .mode = special,
                               .result_count = 1,
                               .types = {special == WIDE_CLOCK || special == GRID_NUMBER ? U64
                                         : special == NAMES_CLUSTER                      ? PRED
                                                                                         : U32}};
        return true;
    }
    return false;
}

static void read_active_mask(struct registers *registers, const struct instruction *instruction)
{
    uint32_t *const result = OPERAND(uint32_t, 0);
    const lane_mask active = registers->active;
    EACH_LANE (lane)
        result[lane] = active;
}

static void sleep_briefly(struct registers *registers, const struct instruction *instruction)
{
    warp_of(registers)->block->clock += OPERAND(uint32_t, 0)[first_lane(registers->active)];
}

static void trap(struct registers *registers, const struct instruction *instruction)
{
    stop_launch(warp_of(registers),
                (struct stop){TRAPPED, instruction, .lane = first_lane(registers->active)});
}

/* Kernels run one after another, so the earlier one has always ended. */
static void wait_for_earlier_grid(struct registers *registers,
                                  const struct instruction *instruction)
{
    (void)instruction;
    TELL_ASYNC(warp_of(registers)->block, waits_for_earlier_grid, warp_of(registers));
}

bool decode_special(struct form *form, struct operation *operation)
{
    if (form_is(form, "activemask"))
        *operation = (struct operation){read_active_mask, .result_count = 1, .types = {B32}};
    else if (form_is(form, "nanosleep"))
        *operation = (struct operation){sleep_briefly, .effect = USES_MEMORY, .source_count = 1,
                                        .types = {U32}};
    else if (form_is(form, "trap") || form_is(form, "brkpt"))
        *operation = (struct operation){trap, .effect = USES_MEMORY};
    else if (form_is(form, "griddepcontrol") && form->is_for_hopper)
        *operation = (struct operation){form_take_one_of(form, "wait launch_dependents") == 0
                                            ? wait_for_earlier_grid
                                            : do_nothing,
                                        .effect = USES_MEMORY};
    else
        return false;
    return true;
}

bool never_changes(handler *run, uint32_t mode)
{
    return run == read_thread_index || run == read_lane || (run == read_for_warp && mode < LANE);
}
