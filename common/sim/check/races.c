#include "races.h"

#include "describe.h"
#include "flags.h"
#include "order.h"
#include "packing.h"
#include "sim/execute/memory.h"
#include "sim/execute/stop.h"

/* One lane's part of an access. */
struct now {
    struct warp *warp;
    const struct access *access;
    unsigned lane;
    record made;
};

/* Of a cp.async and another thread's read since the last barrier, whether the read is to blame: if
   the reader has waited for copies and then passed that barrier, the copy is out of turn. */
static bool reads_too_early(const struct block *block, record copy, record read)
{
    const struct block_notes *const notes = block->notes;
    const struct warp_notes *const reader = block->warps[thread_of(read) / WARP_SIZE].notes;
    return !reader->copies_awaited || reader->copies_awaited >= notes->barrier ||
           copy < notes->barrier || thread_of(copy) == thread_of(read);
}

/* Of the two accesses, the later is the one that is reported. */
static void put_blame_last(const struct block *block, struct race *race)
{
    const record earlier = race->earlier, later = race->later;
    const bool copy_is_first = kind_of(earlier) == PENDING_WRITE && kind_of(later) == READ;
    const bool read_is_first = kind_of(earlier) == READ && kind_of(later) == PENDING_WRITE;
    const struct warp_notes *const first = block->warps[thread_of(earlier) / WARP_SIZE].notes;
    if (copy_is_first ? !reads_too_early(block, earlier, later)
                      : read_is_first && race->array.shared && first->copies_awaited &&
                            reads_too_early(block, later, earlier))
        *race = (struct race){race->array, race->offset, later, earlier,
                              .verb = copy_is_first ? "writes" : "reads"};
}

static void found_race(struct now now, record earlier)
{
    const struct access *const access = now.access;
    const struct lane_knowledge *const knows =
        &((const struct warp_notes *)now.warp->notes)->lanes[now.lane];
    struct race race = {
        access->array,    access->base + access->offsets[now.lane],
        earlier,          now.made,
        verb_for(access), knows->seen[IN_BLOCK] || knows->seen[IN_GRID] || knows->acquired};
    put_blame_last(now.warp->block, &race);
    const bool may_signal = (is_volatile(earlier) || kind_is_strong(kind_of(earlier))) &&
                            (is_volatile(now.made) || kind_is_strong(kind_of(now.made)));
    if (may_signal && (is_volatile(earlier) || is_volatile(now.made))) {
        judge_later(now.warp, &race);
    } else {
        need_one_core(now.warp->block->core);
        report_race(now.warp->block->core->grid, &race);
    }
}

static bool in_conflict(const struct block_notes *notes, record a, record b)
{
    const enum record_kind first = kind_of(a);
    const enum record_kind second = kind_of(b);
    if (!a || (!kind_writes(first) && !kind_writes(second)))
        return false;
    if (kind_is_strong(first) && kind_is_strong(second))
        return (a | b) >> KIND_SHIFT & ONLY_FOR_BLOCK && !in_same_block(notes, a, b);
    /* A loop of compare-and-swap starts from a plain read, and does not trust it. */
    return !(first == SWAP && second == READ) && !(first == READ && second == SWAP);
}

/* Memory does not yet have what the earlier lanes of this same instruction store. */
static bool writes_same_value(struct now now, record earlier)
{
    const struct access *const access = now.access;
    if (access->action != STORE || kind_of(earlier) == PENDING_WRITE)
        return false;
    if (!in_same_block(block_notes_of(now.warp), earlier, now.made))
        need_one_core(now.warp->block->core);
    const unsigned other = thread_of(earlier) % WARP_SIZE;
    if (thread_of(earlier) / WARP_SIZE != now.warp->index || other >= now.lane ||
        !(access->lanes & lane_bit(other)) || access->offsets[other] != access->offsets[now.lane])
        return stores_same_value(now.warp, access, now.lane);
    const uint32_t used = access->bytes < 4 ? (1U << 8 * access->bytes) - 1 : UINT32_MAX;
    for (unsigned word = 0; 4 * word < access->bytes; word++)
        if ((access->values[word][other] ^ access->values[word][now.lane]) & used)
            return false;
    return true;
}

static record with_kind(record made, enum record_kind kind)
{
    return (made & ~((record)7 << KIND_SHIFT)) | (record)kind << KIND_SHIFT;
}

static inline unsigned distance(const struct block_notes *notes, record a, record b)
{
    return !in_same_block(notes, a, b) ? 2 : thread_of(a) / WARP_SIZE != thread_of(b) / WARP_SIZE;
}

/* Of many readers, the two to keep are from different blocks if there are such, or else from
   different warps, or else threads. Then whoever writes next differs from at least one. */
static inline void keep_among_others(const struct block_notes *notes, struct cell *cell,
                                     record made, bool first_is_done)
{
    record *const others = cell->others;
    if (first_is_done)
        others[0] = made;
    else if (distance(notes, others[0], made) >= distance(notes, others[0], others[1]) ||
             plainly_first(notes, others[1], made) || kind_of(others[0]) != READ ||
             kind_of(others[1]) != READ || kind_of(made) != READ)
        others[1] = made;
}

static void check_others(struct now now, const struct cell *cell)
{
    const struct block_notes *const notes = block_notes_of(now.warp);
    for (unsigned i = 0; i < 2; i++) {
        const record other = cell->others[i];
        if (!in_conflict(notes, other, now.made) || comes_first(now.warp, other, now.made))
            continue;
        /* The last to count resets the counter: its own atomic came after all the others. */
        const record own = cell->others[!i];
        if (kind_of(now.made) != WRITE || !kind_is_strong(kind_of(other)) ||
            !kind_is_strong(kind_of(own)) || !comes_first(now.warp, own, now.made))
            found_race(now, other);
    }
}

static void record_in_cell(struct now now, struct cell *cell)
{
    const struct block_notes *const notes = block_notes_of(now.warp);
    const enum record_kind kind = kind_of(now.made);
    if (now.access->action == FINISH_COPY) {
        const record line = cell->write & (record)UINT16_MAX << LINE_SHIFT;
        cell->write = notes->now | line | (record)WRITE << KIND_SHIFT | thread_of(now.made);
        return;
    }
    if (!comes_first(now.warp, cell->write, now.made)) {
        if (!writes_same_value(now, cell->write)) {
            found_race(now, cell->write);
        } else if (!kind_is_strong(kind)) {
            const bool same_warp = distance(notes, cell->write, now.made) == 0 && kind == WRITE;
            cell->write = same_warp ? with_kind(now.made, WARP_WRITE) : now.made;
            return;
        }
    }
    if (kind != READ || kind_of(cell->others[0]) != READ || kind_of(cell->others[1]) != READ)
        check_others(now, cell);
    if (kind == WRITE || kind == PENDING_WRITE)
        *cell = (struct cell){.write = now.made};
    else
        keep_among_others(notes, cell, now.made, plainly_first(notes, cell->others[0], now.made));
}

void clear_line(struct core_notes *core, struct line *line)
{
    drop_cells(core, line);
    *line = (struct line){0};
}

static struct cell *new_cells(struct core_notes *core, unsigned cell_bytes)
{
    /* NOLINTNEXTLINE(*DivideZero): a packed line keeps the size of its cells */
    const size_t bytes = LINE_BYTES / cell_bytes * sizeof(struct cell);
    void **const spare = spare_cells(core, cell_bytes);
    struct cell *const cells = *spare ? *spare : pool_take(&core->pool, bytes);
    *spare = *(void **)cells;
    core->split_bytes += bytes;
    return cells;
}

static void split_line(struct core_notes *core, struct line *line, unsigned cell_bytes)
{
    const unsigned count = LINE_BYTES / cell_bytes;
    struct cell *const cells = new_cells(core, cell_bytes);
    const unsigned shift =
        (unsigned)__builtin_ctz((line->cells ? line->cell_bytes : line->lane_bytes) | LINE_BYTES);
    for (unsigned i = 0; i < count; i++) {
        const unsigned part = i * cell_bytes >> shift;
        cells[i] = line->cells ? line->cells[part] : cell_of_lane(line->whole, part);
    }
    clear_line(core, line);
    *line = (struct line){.cells = cells, .cell_bytes = (uint8_t)cell_bytes};
}

static bool is_widely_read(const struct block_notes *notes, const struct cell *cell)
{
    return !cell->write && cell->others[1] &&
           !in_same_block(notes, cell->others[0], cell->others[1]) &&
           kind_of(cell->others[0]) == READ && kind_of(cell->others[1]) == READ;
}

void record_for_lane(struct warp *warp, const struct access *access, record made, unsigned lane,
                     struct line *line)
{
    const unsigned finest = access->bytes < 4 ? access->bytes : 4;
    struct core_notes *const core = block_notes_of(warp)->core;
    if (line->group_count) {
        line->cells = new_cells(core, line->cell_bytes);
        unpack_line(line, line->cells);
        drop_groups(core, line);
        line->whole = (struct cell){0};
    }
    if (!line->cells || line->cell_bytes > finest)
        split_line(core, line, finest);
    const unsigned shift = line->cell_bytes / 2U;
    struct cell *const cells =
        &line->cells[(access->base + access->offsets[lane]) % LINE_BYTES >> shift];
    const struct now now = {warp, access, lane, made + lane};
    for (unsigned i = 0; i < access->bytes >> shift; i++)
        record_in_cell(now, &cells[i]);
    if (!access->array.region || line->cell_bytes < 4)
        return;
    bool is_wide = true;
    for (unsigned i = 0; i < access->bytes >> shift; i++)
        is_wide &= is_widely_read(block_notes_of(warp), &cells[i]);
    const uint32_t words = words_of_line(access->base + access->offsets[lane], access->bytes);
    const uint32_t others = atomic_load_explicit(&line->widely_read, memory_order_relaxed) & ~words;
    atomic_store_explicit(&line->widely_read, is_wide ? others | words : others,
                          memory_order_relaxed);
}

void record_in_line(struct warp *warp, const struct access *access, record made, unsigned lane,
                    struct line *line)
{
    const struct block_notes *const notes = block_notes_of(warp);
    struct cell *const cell = &line->whole;
    const record first = made + lane;
    const bool fits = !line->cell_bytes &&
                      (!line->lane_bytes || line->lane_bytes == access->bytes) &&
                      plainly_first(notes, cell->write, first);
    const bool first_is_done = plainly_first(notes, cell->others[0], first);
    if (fits && access->action == LOAD) {
        keep_among_others(notes, cell, first, first_is_done);
    } else if (fits && first_is_done && plainly_first(notes, cell->others[1], first)) {
        *cell = (struct cell){.write = first};
    } else {
        for (unsigned i = 0; i < LINE_BYTES / access->bytes; i++)
            record_for_lane(warp, access, made, lane + i, line);
        return;
    }
    line->lane_bytes = (uint8_t)access->bytes;
    if (is_widely_read(notes, cell))
        atomic_store_explicit(&line->widely_read, UINT32_MAX, memory_order_relaxed);
}
