#include "memory.h"

#include "ptx/debug.h"
#include "stop.h"

#include <pthread.h>
#include <string.h>

#define INLINED __attribute__((always_inline)) inline

static void start_using(struct block *block, unsigned variable)
{
    struct core *const core = block->core;
    struct shared_array *shared = block->shared[variable];
    if (!shared) {
        shared = block->shared[variable] = pool_take(&core->pool, sizeof *shared);
        shared->block = block;
        shared->variable = variable;
        shared->start = window_of(SHARED_MEMORY) + shared_start(variable) +
                        shared_place(core->grid->launch->kernel, variable);
        shared->bytes = variable == DYNAMIC_SHARED ? core->grid->launch->dynamic_shared_bytes
                                                   : shared_variables.all[variable].bytes;
        shared->contents = pool_take(&core->pool, shared->bytes + 64);
    }
    memset(shared->contents, GARBAGE_BYTE, shared->bytes);
    shared->is_used = true;
    shared->next_used = block->used_shared;
    block->used_shared = shared;
}

static INLINED void find_shared(struct block *block, uint64_t address, struct array *array)
{
    const uint64_t number = (address - window_of(SHARED_MEMORY)) >> SHARED_SHIFT;
    uint64_t variable = number;
    if (number >= shared_variables.count) {
        const uint64_t rank = (number - MAX_SHARED_VARIABLES) / MOST_MAPPED;
        if (rank >= block->core->grid->cluster_size)
            return;
        variable = first_in_cluster(block)->mapped[number % MOST_MAPPED];
        block = first_in_cluster(block) + rank;
    }
    if (variable == 0)
        return;
    if (!block->shared[variable] || !block->shared[variable]->is_used)
        start_using(block, (unsigned)variable);
    array->shared = block->shared[variable];
    array->start = array->shared->start + ((number - variable) << SHARED_SHIFT);
    array->bytes = array->shared->bytes;
    array->contents = array->shared->contents;
    array->shape = shared_variables.all[variable].shape;
}

static INLINED void find_local(const struct warp *warp, uint64_t address, struct array *array)
{
    const uint64_t above_place = (address - window_of(LOCAL_MEMORY)) >> LOCAL_PLACE_BITS;
    const uint64_t number = above_place >> LOCAL_STACK_BITS;
    if (number >= local_variables.count || above_place % 4)
        return;
    const struct variable *const variable = &local_variables.all[number];
    array->in_stack = above_place % (1 << LOCAL_STACK_BITS) + variable->misalignment;
    array->start = local_start((unsigned)number, array->in_stack);
    array->shape = variable->shape;
    const size_t room =
        warp->stack_bytes > array->in_stack ? warp->stack_bytes - array->in_stack : 0;
    array->bytes = variable->bytes < room ? variable->bytes : room;
}

static INLINED void find_global(struct core *core, const struct instruction *instruction,
                                uint64_t address, struct array *array)
{
    /* An instruction tends to keep to one array. */
    struct region **const recent =
        &core->recent_regions[(uintptr_t)instruction / sizeof *instruction %
                              COUNT_OF(core->recent_regions)];
    struct region *region = *recent;
    if (!region || !region_holds(region, address, 1)) {
        array->region = region = region_near(address);
        if (!region || !is_within_reach(region, core->grid->launch->reach))
            return;
        *recent = region;
    }
    array->region = region;
    array->start = region->start;
    array->bytes = region->freed ? 0 : region->bytes;
    array->contents = region->contents;
    array->shape = region->variable;
}

static INLINED void find_array(struct warp *warp, struct access *access, uint64_t address)
{
    struct array *const array = &access->array;
    const uint64_t window = address >> WINDOW_SHIFT;
    /* Field by field, which here is several times quicker than assigning the structure. */
    array->memory = window <= LOCAL_MEMORY ? (enum memory)window : GLOBAL_MEMORY;
    array->start = array->bytes = 0;
    array->region = NULL;
    array->shape = NULL;
    array->shared = NULL;
    if (window == SHARED_MEMORY) {
        find_shared(warp->block, address, array);
    } else if (window == GLOBAL_MEMORY) {
        find_global(warp->block->core, access->instruction, address, array);
    } else if (window == LOCAL_MEMORY) {
        find_local(warp, address, array);
    } else if (window == PARAMETER_MEMORY) {
        const struct launch *const launch = warp->block->core->grid->launch;
        array->start = window_of(PARAMETER_MEMORY) + LOCAL_START;
        array->bytes = launch->kernel->parameter_bytes;
        array->contents = (char *)launch->parameters;
    }
}

static INLINED bool holds(const struct access *access, uint64_t address)
{
    return access->array.bytes >= access->bytes &&
           address - access->array.start <= access->array.bytes - access->bytes;
}

static INLINED bool is_aligned(const struct access *access, uint64_t address)
{
    return (address & (access->bytes - 1)) == 0;
}

struct array array_at(struct warp *warp, const struct instruction *instruction, uint64_t address)
{
    struct access access;
    access.instruction = instruction;
    find_array(warp, &access, address);
    return access.array;
}

bool can_reach(struct warp *warp, const struct instruction *instruction, uint64_t address,
               unsigned bytes)
{
    struct access access = {instruction, .bytes = bytes};
    find_array(warp, &access, address);
    return holds(&access, address) && is_aligned(&access, address);
}

struct array variable_in_frame(const struct frame *frame, size_t at)
{
    const struct function *const function = frame->function;
    at -= function->variables.at;
    const struct source_variable *named = function->named_variables;
    while (named && at - named->offset >= named->shape.bytes)
        named = named->next;
    return (struct array){
        LOCAL_MEMORY, (uintptr_t)named, named ? named->shape.bytes : function->variables.bytes,
        .in_stack = frame->stack_at + function->variables.at + (named ? named->offset : 0),
        .shape = named ? &named->shape : NULL};
}

/* At least one of the lanes is wrong. The seed decides which is met first, and that is returned. */
static unsigned refuse_wrong_lane(struct warp *warp, struct access *access, lane_mask lanes,
                                  const uint64_t *addresses)
{
    for (unsigned lane = (unsigned)(warp->block->core->grid->launch->seed >> 8);; lane++) {
        lane %= WARP_SIZE;
        if (!(lanes & lane_bit(lane)))
            continue;
        const uint64_t address = addresses[lane] + access->added;
        find_array(warp, access, address);
        if (holds(access, address) && is_aligned(access, address))
            continue;
        refuse_access(warp, (struct stop){holds(access, address) ? MISALIGNED : OUTSIDE_ARRAY,
                                          access->instruction, thread_in(access, lane), access,
                                          .value = address});
        return lane;
    }
}

typedef uint64_t wide_run __attribute__((vector_size(8 * RUN_LANES), aligned(8)));
typedef uint32_t narrow_run __attribute__((vector_size(4 * RUN_LANES), aligned(4)));

/* The quick way: guess the pattern from a few lanes, check the ends of each run, and then check the
   guess against all the lanes at once. */
static INLINED bool locate_runs(struct access *access, const uint64_t *addresses)
{
    const uint64_t step = addresses[1] - addresses[0];
    const uint64_t length = access->bytes + (RUN_LANES - 1) * step;
    if ((step != 0 && step != access->bytes) || access->array.bytes < length ||
        access->array.bytes > INT32_MAX)
        return false;
    const narrow_run steps = (narrow_run){0, 1, 2, 3, 4, 5, 6, 7} * (uint32_t)step;
    const wide_run wide_steps = __builtin_convertvector(steps, wide_run);
    wide_run differences = {0};
    uint64_t flaws = 0;
    uint64_t gaps = 0;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < WARP_SIZE; lane += RUN_LANES) {
        const uint64_t address = addresses[lane] + access->added;
        const uint64_t offset = address - access->array.start;
        flaws |= (offset > access->array.bytes - length) | (address & (access->bytes - 1));
        gaps |= addresses[lane] ^ (addresses[0] + lane * step);
        differences |= *(const wide_run *)&addresses[lane] ^ (wide_steps + addresses[lane]);
        *(narrow_run *)&access->offsets[lane] = steps + (uint32_t)offset;
    }
#pragma omp simd reduction(| : flaws)
    for (unsigned lane = 0; lane < RUN_LANES; lane++)
        flaws |= differences[lane];
    access->base = 0;
    access->lanes = ALL_LANES;
    access->pattern =
        gaps ? (step ? CONSECUTIVE_IN_RUNS : SAME_IN_RUNS) : (step ? CONSECUTIVE : SAME_ADDRESS);
    return !flaws;
}

/* Narrows the access to those lanes that are in the same array as the first, and rightly so. Or
   else to a lane that is wrong, and then it returns false. */
static INLINED bool locate(struct warp *warp, struct access *access, lane_mask lanes,
                           const uint64_t *addresses)
{
    const unsigned first = first_lane(lanes);
    const uint64_t address = addresses[first] + access->added;
    find_array(warp, access, address);
    if (lanes == ALL_LANES && locate_runs(access, addresses))
        return true;
    if (!holds(access, address) || !is_aligned(access, address)) {
        access->lanes = lane_bit(refuse_wrong_lane(warp, access, lanes, addresses));
        return false;
    }

    /* Offsets of 32 bits are twice as quick, and reach far enough from this base. */
    const uint32_t bytes = access->bytes;
    access->base = (address - access->array.start) >> 31 << 31;
    const uint64_t origin = access->array.start + access->base - access->added;
    const size_t room = access->array.bytes - bytes - access->base;
    const uint32_t limit = room < INT32_MAX ? (uint32_t)room : INT32_MAX;
    const uint32_t first_offset = (uint32_t)(addresses[first] - origin);
    const uint32_t lane_0_offset = first_offset - first * bytes;

    uint32_t wrong = 0;
    uint32_t not_same = 0;
    uint32_t not_consecutive = 0;
#pragma omp simd reduction(| : wrong, not_same, not_consecutive)
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++) {
        const uint32_t active = lanes & lane_bits[lane];
        const uint64_t wide = addresses[lane] - origin;
        const uint32_t offset = (uint32_t)wide;
        const uint32_t flaws = (uint32_t)(wide >> 32) | ((offset ^ first_offset) & (bytes - 1));
        const uint32_t is_wrong = ((flaws != 0) | (offset > limit)) ? active : 0;
        wrong |= is_wrong;
        not_same |= offset != first_offset ? active : 0;
        not_consecutive |= offset != lane_0_offset + lane * bytes ? active : 0;
        access->offsets[lane] = active != is_wrong ? offset : first_offset;
    }
    access->lanes = lanes & ~wrong;
    access->pattern = !(not_same & ~wrong)          ? SAME_ADDRESS
                      : !(not_consecutive & ~wrong) ? CONSECUTIVE
                                                    : SCATTERED;
    return true;
}

static void fill_for_lanes(const struct access *access)
{
    EACH_LANE_IN (lane, access->lanes)
        region_contents(access->array.region,
                        access->array.start + access->base + access->offsets[lane], access->bytes);
}

static INLINED bool reach(struct warp *warp, struct access *access, lane_mask lanes,
                          const uint64_t *addresses)
{
    if (!locate(warp, access, lanes, addresses))
        return false;
    if (access->array.region && access->array.region->unfilled_count)
        fill_for_lanes(access);
    return true;
}

static INLINED char *place_of(const struct warp *warp, const struct access *access, unsigned lane,
                              unsigned skip)
{
    const size_t offset = access->base + access->offsets[lane] + skip;
    if (access->array.memory != LOCAL_MEMORY)
        return access->array.contents + offset;
    const size_t at = access->array.in_stack + offset;
    return (char *)&warp->stack[at / 4][lane] + at % 4;
}

static INLINED uint32_t read_piece(const char *place, unsigned bytes)
{
    return bytes >= 4   ? *(const uint32_t *)place
           : bytes == 2 ? *(const uint16_t *)place
                        : *(const uint8_t *)place;
}

static INLINED void write_piece(char *place, unsigned bytes, uint32_t value)
{
    if (bytes >= 4)
        *(uint32_t *)place = value;
    else if (bytes == 2)
        *(uint16_t *)place = (uint16_t)value;
    else
        *(uint8_t *)place = (uint8_t)value;
}

uint64_t peek_memory(const struct warp *warp, const struct access *access, unsigned lane,
                     unsigned skip, unsigned bytes)
{
    const uint64_t low = read_piece(place_of(warp, access, lane, skip), bytes);
    return bytes < 8 ? low
                     : low | (uint64_t)read_piece(place_of(warp, access, lane, skip + 4), 4) << 32;
}

bool stores_same_value(const struct warp *warp, const struct access *access, unsigned lane)
{
    const uint32_t used = access->bytes < 4 ? (1U << 8 * access->bytes) - 1 : UINT32_MAX;
    for (unsigned word = 0; 4 * word < access->bytes; word++)
        if (read_piece(place_of(warp, access, lane, 4 * word), access->bytes) !=
            (access->values[word][lane] & used))
            return false;
    return true;
}

/* With `alone`, no other lanes have values yet, so all 32 may be written. */
static INLINED void load_word(const struct warp *warp, const struct access *access, unsigned word,
                              bool alone)
{
    uint32_t *const values = access->values[word];
    const bool is_local = access->array.memory == LOCAL_MEMORY;
    if (!alone || access->bytes < 4 || (is_local && access->pattern != SAME_ADDRESS)) {
        EACH_LANE_IN (lane, access->lanes)
            values[lane] = read_piece(place_of(warp, access, lane, 4 * word), access->bytes);
        return;
    }
    const uint32_t *const first = (const uint32_t *)place_of(warp, access, 0, 4 * word);
    if (is_local ||
        (access->pattern == CONSECUTIVE && access->bytes == 4 && access->lanes == ALL_LANES)) {
        EACH_LANE (lane)
            values[lane] = first[lane];
        return;
    }
    if (access->pattern == SAME_ADDRESS) {
        const uint32_t value = *first;
        EACH_LANE (lane)
            values[lane] = value;
        return;
    }
    const char *const origin = access->array.contents + access->base + (size_t)4 * word;
    if (access->pattern == SAME_IN_RUNS) {
        for (unsigned lane = 0; lane < WARP_SIZE; lane += RUN_LANES)
            *(narrow_run *)&values[lane] =
                (narrow_run){0} + *(const uint32_t *)(origin + access->offsets[lane]);
    } else if (access->pattern == CONSECUTIVE_IN_RUNS && access->bytes == 4) {
        for (unsigned lane = 0; lane < WARP_SIZE; lane += RUN_LANES)
            *(narrow_run *)&values[lane] = *(const narrow_run *)(origin + access->offsets[lane]);
    } else {
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            values[lane] = *(const uint32_t *)(origin + access->offsets[lane]);
    }
}

static INLINED void store_word(const struct warp *warp, const struct access *access, unsigned word)
{
    const uint32_t *const values = access->values[word];
    const bool side_by_side = access->array.memory == LOCAL_MEMORY
                                  ? access->pattern == SAME_ADDRESS && access->bytes >= 4
                                  : access->pattern == CONSECUTIVE && access->bytes == 4;
    if (side_by_side && access->lanes == ALL_LANES) {
        uint32_t *const first = (uint32_t *)place_of(warp, access, 0, 4 * word);
        EACH_LANE (lane)
            first[lane] = values[lane];
    } else {
        EACH_LANE_IN (lane, access->lanes)
            write_piece(place_of(warp, access, lane, 4 * word), access->bytes, values[lane]);
    }
}

static void note_poll(struct warp *warp, const struct access *access)
{
    const uint64_t place = access->array.start + access->offsets[first_lane(access->lanes)];
    warp->polls = hash_word(warp->polls, place ^ (uintptr_t)access->instruction) | 1;
    first_in_cluster(warp->block)->looks_outside |= access->array.region != NULL;
}

/* Returns whether the access loads any of the thread's variables that has no value. */
static INLINED bool track_variables(struct warp *warp, const struct access *access)
{
    const bool alike = access->pattern == SAME_ADDRESS;
    lane_mask found = 0;
    EACH_LANE_IN (lane, alike ? lane_bit(first_lane(access->lanes)) : access->lanes) {
        lane_mask *const bytes = warp->unwritten + access->array.in_stack + access->offsets[lane];
        const lane_mask lanes = alike ? access->lanes : lane_bit(lane);
        if (access->action == LOAD)
            found |= lanes_without_value(bytes, access->bytes) & lanes;
        else
            give_values(bytes, access->bytes, lanes);
    }
    return found;
}

static INLINED void announce(struct warp *warp, const struct access *access)
{
    const enum memory memory = access->array.memory;
    if (access->action != LOAD &&
        (memory == PARAMETER_MEMORY ||
         (access->array.region && access->array.region->space == IN_CONSTANT)))
        stop_launch(warp, (struct stop){READ_ONLY, access->instruction, first_lane(access->lanes),
                                        .access = access});
    if (access->ordering & STRONG) {
        warp->has_polled = true;
        if (memory == GLOBAL_MEMORY && !(access->instruction->flags & IN_ANY_ORDER))
            need_one_core(warp->block->core);
    }
    if (memory == SHARED_MEMORY || memory == GLOBAL_MEMORY ||
        (memory == LOCAL_MEMORY && track_variables(warp, access)) || warp->watching)
        observer_of(warp)->access(warp, access);
}

static void count_changes(const struct warp *warp, const struct access *access)
{
    EACH_LANE_IN (lane, access->lanes)
        warp->block->core->changes += !stores_same_value(warp, access, lane);
}

/* A warp runs a whole loop before its neighbours start, which hides from the host's caches that
   they walk through an array together. */
static INLINED void prefetch_for_next_warps(const struct access *access)
{
    const char *const own = access->array.contents + access->base + access->offsets[0];
    __builtin_prefetch(own + (size_t)WARP_SIZE * access->bytes, 0, 2);
    __builtin_prefetch(own + (size_t)WARP_SIZE * access->bytes + 64, 0, 2);
}

VECTORISED void access_memory(struct warp *warp, struct access *access, lane_mask lanes,
                              const uint64_t addresses[WARP_SIZE])
{
    for (lane_mask left = lanes; left; left &= ~access->lanes) {
        if (!reach(warp, access, left, addresses))
            continue;
        const bool is_local = access->array.memory == LOCAL_MEMORY;
        if (access->array.region && access->pattern == CONSECUTIVE)
            prefetch_for_next_warps(access);
        if (access->action == LOAD) {
            for (unsigned word = 0; 4 * word < access->bytes; word++)
                load_word(warp, access, word, left == lanes);
            if (access->ordering & STRONG && !is_local)
                note_poll(warp, access);
        }
        announce(warp, access);
        if (access->action == STORE) {
            if (warp->block->core->counts_changes && !is_local)
                count_changes(warp, access);
            for (unsigned word = 0; 4 * word < access->bytes; word++)
                store_word(warp, access, word);
        }
    }
}

static INLINED bool is_contended(const struct warp *warp, const struct access *access)
{
    return access->array.region && warp->block->core->grid->core_count > 1;
}

/* NOLINTNEXTLINE(*macro-parentheses) */
#define REPLACE_AS(type) __sync_bool_compare_and_swap((type *)place, (type)before, (type)after)

/* Only a real atomic will do if other cores may be updating it too. */
static INLINED bool replace(char *place, unsigned bytes, bool atomically, uint64_t before,
                            uint64_t after)
{
    if (atomically)
        return bytes == 8   ? REPLACE_AS(uint64_t)
               : bytes == 4 ? REPLACE_AS(uint32_t)
                            : REPLACE_AS(uint16_t);
    if (bytes == 8)
        *(uint64_t *)place = after;
    else
        write_piece(place, bytes, (uint32_t)after);
    return true;
}

/* For lanes that all have one address, which then take their turns in a single atomic step. Returns
   whether they changed memory. */
static INLINED bool update_place(struct warp *warp, const struct access *access, lane_mask lanes,
                                 updater *update, uint64_t old[WARP_SIZE])
{
    char *const place = access->array.contents + access->base + access->offsets[first_lane(lanes)];
    const unsigned bytes = access->bytes;
    for (;;) {
        const uint64_t before = bytes == 8 ? *(const uint64_t *)place : read_piece(place, bytes);
        uint64_t value = before;
        bool changed = false;
        EACH_LANE_IN (lane, lanes) {
            old[lane] = value;
            value = update(&warp->registers, access, lane, value) & UINT64_MAX >> (64 - 8 * bytes);
            changed |= value != old[lane];
        }
        if (value == before || replace(place, bytes, is_contended(warp, access), before, value))
            return changed;
    }
}

/* Counting is what most atomics do. */
static INLINED bool add_words(const struct warp *warp, const struct access *access,
                              const uint32_t *addends, uint64_t old[WARP_SIZE])
{
    char *const origin = access->array.contents + access->base;
    const bool is_shared_by_cores = is_contended(warp, access);
    uint32_t any = 0;
    EACH_LANE_IN (lane, access->lanes) {
        uint32_t *const place = (uint32_t *)(origin + access->offsets[lane]);
        const uint32_t addend = addends[lane];
        old[lane] =
            is_shared_by_cores ? __sync_fetch_and_add(place, addend) : (*place += addend) - addend;
        any |= addend;
    }
    return any;
}

static INLINED void announce_update(struct warp *warp, struct access *access)
{
    if (access->array.memory == LOCAL_MEMORY)
        stop_launch(
            warp,
            (struct stop){RULE_BROKEN, access->instruction, first_lane(access->lanes),
                          .text = "An atomic function needs global or shared memory, but this is "
                                  "the thread's own variable, which no other thread can see."});
    announce(warp, access);
}

VECTORISED void update_memory(struct warp *warp, struct access *access,
                              const uint64_t addresses[WARP_SIZE], updater *update,
                              const uint32_t *addends, uint64_t old[WARP_SIZE])
{
    for (lane_mask left = warp->registers.active; left; left &= ~access->lanes) {
        if (!reach(warp, access, left, addresses))
            continue;
        announce_update(warp, access);
        bool changed = false;
        if (addends && !(access->pattern == SAME_ADDRESS && is_contended(warp, access)))
            changed = add_words(warp, access, addends, old);
        else if (access->pattern == SAME_ADDRESS)
            changed = update_place(warp, access, access->lanes, update, old);
        else
            EACH_LANE_IN (lane, access->lanes)
                changed |= update_place(warp, access, lane_bit(lane), update, old);
        warp->block->core->changes += changed;
        if (!changed && !(access->instruction->flags & IN_ANY_ORDER))
            note_poll(warp, access);
    }
}

/* Returns whether it changed memory. Not every host has an atomic of 16 bytes, so those that must
   be whole take turns. */
static bool update_halves(struct warp *warp, const struct access *access, unsigned lane,
                          wide_updater *update, uint64_t old[2])
{
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    const bool contended = is_contended(warp, access);
    const bool takes_turn = contended && access->ordering & (COMPARES | OVERWRITES);
    const unsigned bytes = access->bytes < 8 ? access->bytes : 8, count = access->bytes / bytes;
    if (takes_turn)
        pthread_mutex_lock(&turn);
    uint64_t new[2];
    bool changed = false;
    for (unsigned done = 0; done < count;) {
        for (unsigned half = done; half < count; half++)
            old[half] = peek_memory(warp, access, lane, 8 * half, bytes);
        update(&warp->registers, access, lane, old, new);
        for (; done < count && replace(place_of(warp, access, lane, 8 * done), bytes, contended,
                                       old[done], new[done]);
             done++)
            changed |= new[done] != old[done];
    }
    if (takes_turn)
        pthread_mutex_unlock(&turn);
    return changed;
}

void update_wide_memory(struct warp *warp, struct access *access,
                        const uint64_t addresses[WARP_SIZE], wide_updater *update,
                        uint64_t old[WARP_SIZE][2])
{
    for (lane_mask left = warp->registers.active; left; left &= ~access->lanes) {
        if (!reach(warp, access, left, addresses))
            continue;
        announce_update(warp, access);
        bool changed = false;
        EACH_LANE_IN (lane, access->lanes)
            changed |= update_halves(warp, access, lane, update, old[lane]);
        warp->block->core->changes += changed;
        if (!changed)
            note_poll(warp, access);
    }
}

unsigned take_ordering(struct form *form)
{
    static const unsigned meanings[] = {0,
                                        STRONG | SYSTEM_SCOPE | VOLATILE,
                                        STRONG,
                                        STRONG | ACQUIRES,
                                        STRONG | RELEASES,
                                        STRONG | ACQUIRES | RELEASES};
    const int meaning = form_take_one_of(form, "weak volatile relaxed acquire release acq_rel");
    /* A cluster's scope is taken for the grid's. */
    const int scope =
        form_take_one_of(form, form->is_for_hopper ? "cta gpu sys cluster" : "cta gpu sys");
    form_take(form, "mmio");
    return (meaning < 0 ? 0 : meanings[meaning]) | (scope == 0   ? BLOCK_SCOPE
                                                    : scope == 2 ? SYSTEM_SCOPE
                                                                 : 0);
}
