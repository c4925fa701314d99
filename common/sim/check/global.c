#include "global.h"

#include "availability.h"
#include "bits.h"
#include "describe.h"
#include "guesses.h"
#include "order.h"
#include "packing.h"
#include "pages.h"
#include "parents.h"
#include "races.h"
#include "sim/execute/memory.h"
#include "sim/execute/stop.h"

#include <sched.h>
#include <string.h>

/* The bytes of cells that all cores together may have before they pack them. One core reports the
   races, and so waits for longer, to be able to name both threads. */
enum { FEWEST_SPLIT_BYTES = 1 << 20, MOST_SPLIT_BYTES = 112 << 20 };

struct visit {
    struct visit *next;
    struct region *region;
    struct page *page;
    size_t offset;
    bool has_rivals, is_changed;
    const struct line *parents_lines;
    uint64_t *written;   /* by this launch, if that is needed */
    char *saved;         /* the page as it was, unless that was only garbage */
    struct line lines[]; /* if the array needs a history */
};

static void lock_page(struct core *core, struct page *page)
{
    while (core->grid->core_count > 1 &&
           atomic_exchange_explicit(&page->is_locked, true, memory_order_acquire)) {
        for (unsigned spins = 1; atomic_load_explicit(&page->is_locked, memory_order_relaxed);
             spins++) {
            if (core->grid->abandoned) /* and then its holder may be gone */
                need_one_core(core);
            if (spins % 1024 == 0)
                sched_yield();
        }
    }
}

static void unlock_page(struct page *page)
{
    atomic_store_explicit(&page->is_locked, false, memory_order_release);
}

static void start_visit(struct warp *warp, const struct access *access, unsigned lane,
                        struct page *page, unsigned use)
{
    struct core_notes *const core = block_notes_of(warp)->core;
    const struct work *const work = launch_notes_of(warp)->work;
    struct region *const region = access->array.region;
    struct visit *const visit =
        pool_take(&core->pool,
                  sizeof *visit +
                      (use == NEEDS_HISTORY ? PAGE_BYTES / LINE_BYTES * sizeof *visit->lines : 0));
    __atomic_store_n(&page->visit, visit, __ATOMIC_RELEASE);
    visit->next = core->visits;
    core->visits = visit;
    visit->region = region;
    visit->page = page;
    visit->offset = (access->base + access->offsets[lane]) / PAGE_BYTES * PAGE_BYTES;
    visit->parents_lines = parents_lines(work, region->start + visit->offset);
    visit->has_rivals = visit->parents_lines;
    for (const struct footprint *other = page->footprints; other; other = other->next)
        visit->has_rivals |= !follows_footprint(work, other);

    if (!is_allocated_for(work, region))
        thread_fault(
            warp, lane, line_in(warp->frame, access->instruction), "%s",
            unallocated_words(words("This thread %s", verb_for(access)).text, region).text);
}

static void start_changing(const struct warp *warp, struct visit *visit, unsigned use)
{
    struct pool *const pool = &block_notes_of(warp)->core->pool;
    const struct page *const page = visit->page;
    visit->is_changed = true;
    if (!page->is_all_written || use == WRITTEN_ONCE)
        visit->written = pool_take(pool, PAGE_BYTES / 8);
    if (warp->block->core->grid->core_count > 1 && (page->is_all_written || page->written)) {
        const size_t length = page_length(visit->region, visit->offset);
        visit->saved =
            memcpy(pool_take(pool, length), visit->region->contents + visit->offset, length);
    }
}

/* Returns with the page locked. */
static inline struct visit *visit_for(struct warp *warp, const struct access *access, unsigned lane,
                                      unsigned use)
{
    struct page *const page = page_at(access->array.region, access->base + access->offsets[lane]);
    lock_page(warp->block->core, page);
    if (!page->visit)
        start_visit(warp, access, lane, page, use);
    if (access->action != LOAD && !page->visit->is_changed)
        start_changing(warp, page->visit, use);
    return page->visit;
}

void see_wait_for_earlier_grid(struct warp *warp)
{
    struct warp_notes *const notes = warp->notes;
    notes->is_used = true;
    if (!notes->grid_awaited)
        notes->grid_awaited = record_of_now(warp, first_lane(warp->registers.active));
}

static bool has_waited_for_earlier_grid(const struct warp *warp, unsigned lane)
{
    EACH_WARP_OF (other, warp->block) {
        const record wait = ((const struct warp_notes *)other->notes)->grid_awaited;
        if (wait && (other == warp || comes_first(warp, wait, record_of_now(warp, lane))))
            return true;
    }
    return false;
}

static void check_rivals(struct warp *warp, const struct access *access, unsigned lane,
                         const struct visit *visit)
{
    const size_t offset = access->base + access->offsets[lane];
    if (visit->parents_lines)
        check_against_parent(warp, access, lane, visit->parents_lines);
    const struct footprint *const rival =
        find_rival(launch_notes_of(warp)->work, visit->page, kind_for(access), offset % PAGE_BYTES,
                   access->bytes);
    /* The host's own atomics look like any other access. */
    if (!rival || (!rival->name && access->ordering & SYSTEM_SCOPE) ||
        (access->action == STORE && rival->kind == WRITE && stores_same_value(warp, access, lane)))
        return;
    const struct work *const work = launch_notes_of(warp)->work;
    if (rival->work != work->overlapped || !has_waited_for_earlier_grid(warp, lane))
        thread_fault(warp, lane, line_in(warp->frame, access->instruction),
                     "A race: this thread %s %s, which %s", verb_for(access),
                     place_words(&access->array, offset).text, rival_words(work, rival).text);
}

static void find_garbage(struct warp *warp, const struct access *access, unsigned lane,
                         struct memory_facts *facts)
{
    const size_t offset = access->base + access->offsets[lane];
    struct page *const page = page_at(access->array.region, offset);
    if (page->is_all_written)
        return;
    lock_page(warp->block->core, page);
    note_garbage(facts, lane,
                 clear_bits_of(page->written, offset % PAGE_BYTES, access->bytes) &
                     clear_bits_of(page->visit ? page->visit->written : NULL, offset % PAGE_BYTES,
                                   access->bytes));
    unlock_page(page);
}

void look_at_global(struct warp *warp, const struct access *access, struct memory_facts *facts)
{
    struct region_history *const history = history_of(access->array.region);
    facts->taints = &history->taints;
    EACH_LANE_IN (lane, history->unwritten_pages ? lanes_that_may_read_garbage(access) : 0)
        find_garbage(warp, access, lane, facts);
}

/* If many lines are unpacked again, the launch comes back to them, and they get more room. */
static void pack_if_due(struct warp *warp)
{
    struct core_notes *const core = block_notes_of(warp)->core;
    const unsigned cores = warp->block->core->grid->core_count;
    const size_t most = MOST_SPLIT_BYTES / cores;
    if (!core->split_limit)
        core->split_limit = cores > 1 ? FEWEST_SPLIT_BYTES : most / 2;
    if (core->split_bytes < core->split_limit)
        return;
    for (const struct split *split = core->splits; split < core->splits + core->split_count;
         split++) {
        lock_page(warp->block->core, split->page);
        if (split->line->cells)
            pack_line(launch_notes_of(warp), core, split->line);
        unlock_page(split->page);
    }
    if (core->unpacked_count > core->split_count / 8)
        core->split_limit = 4 * core->split_limit < most ? 4 * core->split_limit : most;
    core->split_count = core->split_bytes = core->unpacked_count = 0;
}

static inline bool is_widely_read(const struct access *access, unsigned lane, unsigned bytes)
{
    const size_t offset = access->base + access->offsets[lane];
    const struct visit *const visit =
        __atomic_load_n(&page_at(access->array.region, offset)->visit, __ATOMIC_ACQUIRE);
    if (!visit || offset % LINE_BYTES + bytes > LINE_BYTES)
        return false;
    const struct line *const line = &visit->lines[offset % PAGE_BYTES / LINE_BYTES];
    return !(words_of_line(offset, bytes) &
             ~atomic_load_explicit(&line->widely_read, memory_order_relaxed));
}

/* A product of matrices reads each element from many blocks, and only the first two matter. */
static lane_mask lanes_with_news(const struct access *access)
{
    lane_mask lanes = lanes_to_record(access);
    if (kind_for(access) != READ || access->bytes < 4 || access->pattern == SCATTERED ||
        access->lanes != ALL_LANES)
        return lanes;
    const bool is_consecutive =
        access->pattern == CONSECUTIVE || access->pattern == CONSECUTIVE_IN_RUNS;
    for (unsigned lane = 0; lane < WARP_SIZE; lane += RUN_LANES) {
        if (!is_widely_read(access, lane,
                            is_consecutive ? RUN_LANES * access->bytes : access->bytes))
            return lanes;
    }
    return 0;
}

static void record_access(struct warp *warp, const struct access *access)
{
    if (access->array.region->space == IN_CONSTANT && !launch_notes_of(warp)->work->has_rivals &&
        !page_at(access->array.region, access->offsets[first_lane(access->lanes)])->footprints)
        return; /* no kernel writes it, and no other stream is in play */
    lane_mask left = lanes_with_news(access);
    if (!left)
        return;
    const record made = record_for(warp, access);
    struct core_notes *const core = block_notes_of(warp)->core;
    const bool by_lines = fills_lines(access);
    const unsigned at_once = by_lines ? LINE_BYTES / access->bytes : 1;
    struct visit *visit = NULL;
    while (left) {
        const unsigned lane = first_lane(left);
        const lane_mask lanes = ALL_LANES >> (WARP_SIZE - at_once) << lane;
        const size_t offset = access->base + access->offsets[lane];
        left &= ~lanes;
        if (!visit || offset - visit->offset >= PAGE_BYTES) {
            if (visit)
                unlock_page(visit->page);
            visit = visit_for(warp, access, lane, NEEDS_HISTORY);
        }
        struct line *const line = &visit->lines[offset % PAGE_BYTES / LINE_BYTES];
        if (kind_of(made) == READ && !by_lines && access->bytes >= 4 &&
            !(words_of_line(offset, access->bytes) &
              ~atomic_load_explicit(&line->widely_read, memory_order_relaxed)))
            continue;
        EACH_LANE_IN (each, visit->has_rivals ? lanes : 0)
            check_rivals(warp, access, each, visit);
        const bool was_split = line->cells;
        core->unpacked_count += line->group_count > 0;
        if (by_lines)
            record_in_line(warp, access, made, lane, line);
        else
            record_for_lane(warp, access, made, lane, line);
        if (line->cells && !was_split)
            APPEND(core->splits, core->split_count, (struct split){visit->page, line});
        if (visit->written && access->action != LOAD)
            set_bits(visit->written, offset % PAGE_BYTES, (size_t)at_once * access->bytes);
    }
    unlock_page(visit->page);
    if (core->split_bytes >= FEWEST_SPLIT_BYTES)
        pack_if_due(warp);
}

/* The pages are still visited, so that the launch can be undone. */
static void note_simple_writes(struct warp *warp, const struct access *access, unsigned use)
{
    struct visit *visit = NULL;
    for (lane_mask left = access->lanes; left;) {
        const unsigned lane = first_lane(left);
        const size_t offset = access->base + access->offsets[lane];
        if (!visit || offset - visit->offset >= PAGE_BYTES) {
            if (visit)
                unlock_page(visit->page);
            visit = visit_for(warp, access, lane, use);
        }
        const size_t at = offset % PAGE_BYTES;
        const unsigned run = lanes_side_by_side(access, lane);
        const unsigned count = at + (size_t)run * access->bytes <= PAGE_BYTES ? run : 1;
        left &= ~(ALL_LANES >> (WARP_SIZE - count) << lane);
        if (visit->written && !set_new_bits(visit->written, at, (size_t)count * access->bytes) &&
            use == WRITTEN_ONCE)
            guessed_wrong(warp, access->array.region);
    }
    if (visit)
        unlock_page(visit->page);
}

/* All of a bulk copy's pieces are in the name of the thread that started it. */
static void record_pieces(struct warp *warp, const struct access *access)
{
    const unsigned thread = access->work->lane;
    uint32_t values[4][WARP_SIZE];
    struct access piece = *access;
    piece.lanes = lane_bit(thread);
    piece.pattern = SCATTERED;
    piece.values = values;
    EACH_LANE_IN (lane, access->lanes) {
        piece.offsets[thread] = access->offsets[lane];
        for (unsigned word = 0; word < 4; word++)
            values[word][thread] = access->values[word][lane];
        record_access(warp, &piece);
    }
}

void check_global_access(struct warp *warp, const struct access *access)
{
    const unsigned use = guessed_use(warp, access);
    if (use == NEEDS_HISTORY)
        (access->ordering & IS_BULK ? record_pieces : record_access)(warp, access);
    else if (use != ONLY_READ)
        note_simple_writes(warp, access, use);
}

static void leave_footprints(const struct work *work, struct page *page, const struct cell *cell,
                             size_t at, size_t bytes)
{
    const record records[] = {cell->write, cell->others[0], cell->others[1]};
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        if (!records[i])
            continue;
        const struct source_line *const line = source_line_numbered(line_number_of(records[i]));
        const enum record_kind kind = is_volatile(records[i])
                                          ? (i == 0 ? STRONG_WRITE : STRONG_READ)
                                      : i == 0 ? WRITE
                                               : kind_of(records[i]);
        set_bits(footprint_bytes(work, page, line && line->user ? line->where : work->where, kind),
                 at, bytes);
    }
}

static void leave_footprints_of_line(const struct work *work, struct page *page,
                                     const struct line *line, size_t start)
{
    struct cell unpacked[LINE_BYTES];
    if (line->group_count)
        unpack_line(line, unpacked);
    const struct cell *const cells = line->group_count ? unpacked : line->cells;
    if (!cells)
        leave_footprints(work, page, &line->whole, start, LINE_BYTES);
    for (size_t at = 0; cells && at < LINE_BYTES; at += line->cell_bytes)
        leave_footprints(work, page, &cells[at / line->cell_bytes], start + at, line->cell_bytes);
}

void keep_visits(const struct launch_notes *launch, const struct core_notes *core)
{
    const struct work *const work = launch->work;
    for (const struct visit *visit = core->visits; visit; visit = visit->next) {
        struct page *const page = visit->page;
        page->visit = NULL;
        if (visit->written)
            mark_page_written(visit->region, visit->offset, visit->written);
        if (launch->as_parent)
            keep_for_children(launch->as_parent, visit->region->start + visit->offset,
                              visit->lines);
        if (!work->has_rivals)
            continue;
        for (size_t i = 0; i < PAGE_BYTES / LINE_BYTES; i++)
            leave_footprints_of_line(work, page, &visit->lines[i], i * LINE_BYTES);
        drop_covered_footprints(work, page);
    }
}

void undo_visits(const struct core_notes *core)
{
    for (const struct visit *visit = core->visits; visit; visit = visit->next) {
        char *const contents = visit->region->contents + visit->offset;
        const size_t length = page_length(visit->region, visit->offset);
        if (visit->saved)
            memcpy(contents, visit->saved, length);
        else if (visit->is_changed)
            memset(contents, GARBAGE_BYTE, length);
        visit->page->visit = NULL;
        unlock_page(visit->page);
    }
}
