#include "shared.h"

#include "background.h"
#include "bits.h"
#include "neighbours.h"
#include "races.h"

#include <string.h>

enum { SHORTEST_LIST = 4 << 10, LONGEST_LIST = 1 << 20 }; /* in bytes */

struct listed_access {
    record made;
    lane_mask lanes;
    uint8_t bytes, pattern;
    uint32_t offsets[]; /* of each run's first lane, or of all 32 if they are not in runs */
};

struct shared_notes {
    record block; /* whose these notes are */
    size_t pending_copies, unwritten_bytes;
    struct line *lines;
    bool has_records;
    uint64_t *written;
    struct taint_map taints;
    struct piece_history *pieces;

    record listed_since;
    enum listed { NOTHING, READS, WRITES, ATOMICS, TOO_MUCH } listed;
    uint64_t *newly_written; /* by those WRITES */
    char *list, *list_end;
    size_t list_room;
};

static size_t line_count(const struct shared_array *array)
{
    return array->bytes / LINE_BYTES + 1;
}

static struct shared_notes *start_notes(const struct block_notes *block, struct shared_array *array)
{
    struct pool *const pool = &block->core->pool;
    struct shared_notes *notes = array->notes;
    if (!notes) {
        notes = array->notes = pool_take(pool, sizeof *notes);
        notes->lines = pool_take(pool, line_count(array) * sizeof *notes->lines);
        notes->written = pool_take(pool, line_count(array) * LINE_BYTES / 8);
        notes->newly_written = pool_take(pool, line_count(array) * LINE_BYTES / 8);
    }
    for (size_t i = 0; notes->has_records && i < line_count(array); i++)
        clear_line(block->core, &notes->lines[i]);
    notes->has_records = false;
    if (notes->pieces)
        clear_pieces(notes->pieces, array);
    memset(notes->written, 0, line_count(array) * LINE_BYTES / 8);
    notes->block = notes->listed_since = block->start;
    notes->taints.pool = pool;
    clear_rows(&notes->taints);
    notes->pending_copies = 0;
    notes->unwritten_bytes = array->bytes;
    return notes;
}

static void record_access(struct warp *warp, const struct access *access, record made,
                          struct shared_notes *notes)
{
    notes->has_records = true;
    if (fills_lines(access)) {
        for (unsigned lane = 0; lane < WARP_SIZE; lane += LINE_BYTES / access->bytes)
            record_in_line(warp, access, made, lane,
                           &notes->lines[access->offsets[lane] / LINE_BYTES]);
    } else {
        EACH_LANE_IN (lane, lanes_to_record(access))
            record_for_lane(warp, access, made, lane,
                            &notes->lines[access->offsets[lane] / LINE_BYTES]);
    }
}

static bool is_in_runs(unsigned pattern, lane_mask lanes)
{
    return pattern != SCATTERED && lanes == ALL_LANES;
}

static size_t listed_bytes(bool in_runs)
{
    return sizeof(struct listed_access) + (in_runs ? RUN_COUNT : WARP_SIZE) * sizeof(uint32_t);
}

static void record_listed_accesses(struct block *block, struct shared_notes *notes)
{
    struct access access;
    access.action = notes->listed == READS ? LOAD : notes->listed == WRITES ? STORE : UPDATE;
    access.ordering = notes->listed == ATOMICS ? STRONG : 0;
    access.base = 0;
    access.array.region = NULL;
    for (const char *next = notes->list; next < notes->list_end;) {
        const struct listed_access *const listed = (const struct listed_access *)next;
        const bool in_runs = is_in_runs(listed->pattern, listed->lanes);
        next += listed_bytes(in_runs);
        access.bytes = listed->bytes;
        access.lanes = listed->lanes;
        access.pattern = (enum pattern)listed->pattern;
        const unsigned step =
            listed->pattern == CONSECUTIVE || listed->pattern == CONSECUTIVE_IN_RUNS ? listed->bytes
                                                                                     : 0;
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            access.offsets[lane] = in_runs
                                       ? listed->offsets[lane / RUN_LANES] + lane % RUN_LANES * step
                                       : listed->offsets[lane];
        record_access(&block->warps[thread_of(listed->made) / WARP_SIZE], &access, listed->made,
                      notes);
    }
    notes->list_end = notes->list;
}

static bool grow_list(struct pool *pool, struct shared_notes *notes)
{
    if (notes->list_room == LONGEST_LIST)
        return false;
    const size_t used = (size_t)(notes->list_end - notes->list);
    notes->list_room = notes->list_room ? 4 * notes->list_room : SHORTEST_LIST;
    char *const list = pool_take(pool, notes->list_room);
    notes->list = used ? memcpy(list, notes->list, used) : list;
    notes->list_end = list + used;
    return true;
}

static inline void list_access(const struct access *access, record made, struct shared_notes *notes)
{
    struct listed_access *const listed = (struct listed_access *)notes->list_end;
    const bool in_runs = is_in_runs(access->pattern, access->lanes);
    notes->list_end += listed_bytes(in_runs);
    listed->made = made;
    listed->lanes = access->lanes;
    listed->bytes = (uint8_t)access->bytes;
    listed->pattern = (uint8_t)access->pattern;
    if (in_runs) {
        for (size_t run = 0; run < RUN_COUNT; run++)
            listed->offsets[run] = access->offsets[run * RUN_LANES];
    } else {
        EACH_LANE (lane)
            listed->offsets[lane] = access->offsets[lane];
    }
}

static inline void mark_bytes(struct shared_notes *notes, size_t first, size_t count)
{
    notes->unwritten_bytes -= count - count_bits(notes->written, first, count);
    set_bits(notes->written, first, count);
}

VECTORISED static void mark_written(const struct access *access, struct shared_notes *notes)
{
    for (lane_mask left = notes->unwritten_bytes ? access->lanes : 0; left;) {
        const unsigned lane = first_lane(left), count = lanes_side_by_side(access, lane);
        mark_bytes(notes, access->offsets[lane], (size_t)count * access->bytes);
        left &= ~(ALL_LANES >> (WARP_SIZE - count) << lane);
    }
    const size_t lanes = (size_t)__builtin_popcount(access->lanes);
    notes->pending_copies += access->ordering & IS_ASYNC ? lanes : 0;
    notes->pending_copies -= access->action == FINISH_COPY ? lanes : 0;
}

struct taint_map *taints_of_shared(const struct shared_array *array)
{
    return &((struct shared_notes *)array->notes)->taints;
}

void look_at_shared(const struct access *access, struct memory_facts *facts)
{
    const struct block_notes *const block = access->array.shared->block->notes;
    struct shared_notes *notes = access->array.shared->notes;
    if (!notes || notes->block != block->start)
        notes = start_notes(block, access->array.shared);
    facts->taints = &notes->taints;
    EACH_LANE_IN (lane, notes->unwritten_bytes ? lanes_that_may_read_garbage(access) : 0)
        note_garbage(facts, lane,
                     clear_bits_of(notes->written, access->offsets[lane], access->bytes));
}

static bool writes_new_bytes(const struct access *access, struct shared_notes *notes)
{
    if (notes->listed == NOTHING)
        memset(notes->newly_written, 0, line_count(access->array.shared) * LINE_BYTES / 8);
    bool are_new = true;
    for (lane_mask left = access->lanes; left;) {
        const unsigned lane = first_lane(left), count = lanes_side_by_side(access, lane);
        are_new &= set_new_bits(notes->newly_written, access->offsets[lane],
                                (size_t)count * access->bytes);
        left &= ~(ALL_LANES >> (WARP_SIZE - count) << lane);
    }
    return are_new;
}

static inline enum listed kind_of_list(const struct access *access, record made,
                                       struct shared_notes *notes)
{
    const enum listed kind = kind_of(made) == READ                               ? READS
                             : kind_of(made) == WRITE && access->action == STORE ? WRITES
                             : access->action == UPDATE                          ? ATOMICS
                                                                                 : TOO_MUCH;
    if ((notes->listed != NOTHING && notes->listed != kind) || notes->pending_copies)
        return TOO_MUCH;
    return kind != WRITES || writes_new_bytes(access, notes) ? kind : TOO_MUCH;
}

/* Returns false if the access is a thread's own, and so needs the usual checks too. */
__attribute__((noinline)) static bool
is_settled_on_hopper(struct warp *warp, const struct access *access, struct shared_notes *notes)
{
    if (access->array.shared->block != warp->block)
        check_visit(warp, access);
    if (block_notes_of(warp)->has_background_work && !(access->ordering & ON_MBARRIER))
        check_against_background(warp, access, &notes->pieces);
    if (access->ordering & IS_BULK && access->action != LOAD)
        mark_written(access, notes);
    return access->ordering & IS_BULK;
}

VECTORISED void check_shared_access(struct warp *warp, const struct access *access)
{
    const struct block_notes *const block = block_notes_of(warp);
    struct shared_notes *const notes = access->array.shared->notes;
    if (__builtin_expect(block->is_in_cluster | block->has_background_work, false) &&
        is_settled_on_hopper(warp, access, notes))
        return;
    if (notes->listed_since != block->barrier) {
        notes->listed_since = block->barrier;
        notes->list_end = notes->list;
        notes->listed = NOTHING;
    }
    const record made = record_for(warp, access);
    const enum listed kind = block->is_in_cluster ? TOO_MUCH : kind_of_list(access, made, notes);
    if (kind != TOO_MUCH &&
        ((size_t)(notes->list_end - notes->list) + listed_bytes(false) <= notes->list_room ||
         grow_list(&block->core->pool, notes))) {
        list_access(access, made, notes);
    } else {
        record_listed_accesses(warp->block, notes);
        record_access(warp, access, made, notes);
    }
    notes->listed = kind;
    if (access->action == FINISH_COPY) {
        struct warp_notes *const own = warp->notes;
        own->copies_awaited = block->now;
        own->is_used = true;
    }
    if (access->action != LOAD)
        mark_written(access, notes);
}
