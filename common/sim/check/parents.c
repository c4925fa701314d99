#include "parents.h"

#include "describe.h"
#include "order.h"
#include "packing.h"
#include "pages.h"
#include "sim/execute/memory.h"

#include <stdlib.h>

struct parent {
    const char *name;
    struct hash_table lines; /* by the address of their page */
    struct pool pool;
    size_t children_left;
};

struct launch_point {
    struct parent *parent;
    struct vantage vantage;
};

void *note_launch(struct warp *warp, unsigned lane)
{
    struct launch_notes *const notes = launch_notes_of(warp);
    if (!notes->as_parent) {
        notes->as_parent = allocate_zeros(1, sizeof *notes->as_parent);
        notes->as_parent->name = warp->block->core->grid->launch->kernel->name;
    }
    notes->as_parent->children_left++;
    struct launch_point *const point = pool_take(&block_notes_of(warp)->core->pool, sizeof *point);
    *point = (struct launch_point){notes->as_parent, order_at_launch(warp, lane)};
    return point;
}

void keep_for_children(struct parent *parent, uint64_t address, const struct line *lines)
{
    *table_slot(&parent->lines, &address, sizeof address) = (void *)lines;
}

void leave_pool_to_children(struct parent *parent, struct pool *pool)
{
    parent->pool = *pool;
    *pool = (struct pool){0};
}

void forget_launch_point(const struct launch_point *point)
{
    struct parent *const parent = point ? point->parent : NULL;
    if (parent && --parent->children_left == 0) {
        table_free(&parent->lines);
        pool_free(&parent->pool);
        free(parent);
    }
}

const struct line *parents_lines(const struct work *work, uint64_t address)
{
    return work->launched_at
               ? table_find(&work->launched_at->parent->lines, &address, sizeof address)
               : NULL;
}

static struct cell cell_at(const struct line *line, size_t at)
{
    if (line->group_count) {
        struct cell unpacked[LINE_BYTES];
        unpack_line(line, unpacked);
        return unpacked[at >> line->cell_bytes / 2];
    }
    if (line->cells)
        return line->cells[at >> line->cell_bytes / 2];
    return cell_of_lane(line->whole, line->lane_bytes ? at / line->lane_bytes : 0);
}

static bool is_in_conflict(record made, enum record_kind kind)
{
    const bool is_strong = kind_is_strong(kind_of(made)) || is_volatile(made);
    return made && (kind_writes(kind) || kind_writes(kind_of(made))) &&
           !(is_strong && kind_is_strong(kind));
}

static void report(struct warp *warp, const struct access *access, unsigned lane, record made)
{
    const struct launch_point *const point = launch_notes_of(warp)->work->launched_at;
    const struct source_line *const line = source_line_numbered(line_number_of(made));
    const site launch = warp->block->core->grid->launch->where;
    const bool is_own_block = (made ^ point->vantage.at) >> point->vantage.block_shift == 0;
    const char *const cure =
        !is_own_block ? "That was another block, which the launch does not wait for. Launch into "
                        "cudaStreamTailLaunch, which waits for the whole grid."
        : made < point->vantage.at && thread_of(made) != point->vantage.thread
            ? "A child sees only what the launching thread has waited for. Is a __syncthreads() "
              "missing before the launch?"
            : "A launch only queues its grid, and the parent cannot wait for it. Put a "
              "__syncthreads() before the launch, or move the later work into a kernel that is "
              "launched into cudaStreamTailLaunch.";
    thread_fault(warp, lane, line_in(warp->frame, access->instruction),
                 "A race: this thread %s %s, which its parent, kernel %s, %s at %s. Nothing puts "
                 "that before the launch at %s. %s",
                 verb_for(access),
                 place_words(&access->array, access->base + access->offsets[lane]).text,
                 point->parent->name, kind_writes(kind_of(made)) ? "writes" : "reads",
                 source_line(line && line->user ? line->where : launch).text,
                 source_line(launch).text, cure);
}

void check_against_parent(struct warp *warp, const struct access *access, unsigned lane,
                          const struct line *lines)
{
    const struct vantage *const vantage = &launch_notes_of(warp)->work->launched_at->vantage;
    const size_t offset = (access->base + access->offsets[lane]) % PAGE_BYTES;
    const struct line *const line = &lines[offset / LINE_BYTES];
    const unsigned step = line->cell_bytes ? line->cell_bytes : 4;
    for (unsigned at = 0; at < access->bytes; at += step) {
        const struct cell cell = cell_at(line, offset % LINE_BYTES + at);
        const bool repeats_write = access->action == STORE && stores_same_value(warp, access, lane);
        const record records[] = {repeats_write ? 0 : cell.write, cell.others[0], cell.others[1]};
        for (size_t i = 0; i < COUNT_OF(records); i++)
            if (is_in_conflict(records[i], kind_for(access)) && !is_behind(vantage, records[i]))
                report(warp, access, lane, records[i]);
    }
}
