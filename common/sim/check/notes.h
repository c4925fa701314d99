/* What the checks remember of a launch, and of its cores, blocks and warps. */
#ifndef GPULAB_SIM_NOTES_H
#define GPULAB_SIM_NOTES_H

#include "check.h"
#include "knowledge.h"
#include "sim/execute/observer.h"
#include "taint.h"

/* Who made an access, how, on which line and when, in one word. From the lowest bit: thread, kind,
   line, the block's time, and the block. 0 is "nobody". */
typedef uint64_t record;
enum { KIND_SHIFT = 10, LINE_SHIFT = 14, TIME_SHIFT = 30 };

enum record_kind {
    READ,
    WRITE,
    WARP_WRITE,    /* several lanes wrote the same value, so each may read it as its own */
    PENDING_WRITE, /* a cp.async that has not been waited for */
    STRONG_READ,
    STRONG_WRITE,
    SWAP,
    ONLY_FOR_BLOCK = 8, /* added to a strong kind */
    BY_VOLATILE = 8     /* added to any other */
};

/* In place of the block and the time; see packing.h. */
#define ENDED_BLOCK (UINT64_MAX << TIME_SHIFT)

enum { READING_LINES = 24, MOST_ALIASES = 8 }; /* which share a taint's marks */

struct launch_notes {
    const struct work *work;
    unsigned block_shift; /* the fewer the blocks, the more bits are left for time */
    struct core_notes *cores;
    _Atomic uint64_t *ended_blocks; /* a bit for each that has, with no fence for other blocks */
    uint64_t try_number;            /* among those that guess, or 0; see guesses.h */
    unsigned aliases[MOST_ALIASES], alias_count;
    struct parent *as_parent; /* NULL unless it has launched a grid; see parents.h */
    bool is_traced;
    uint64_t traced_block;
    unsigned traced_thread;
};

struct core_notes {
    struct pool pool;
    struct visit *visits;
    const struct region *misjudged;
    void *spare_cells[3], *spare_groups[3];

    /* Since lines were last packed: those that it has split, and how many had been packed before.
     */
    struct split {
        struct page *page;
        struct line *line;
    } * splits;
    size_t split_count, split_bytes, unpacked_count, split_limit;
    uint64_t global_bytes;

    /* See order.h. */
    struct knowledge_graph graph;
    struct hash_table released, published, mbarriers;
    struct finding {
        knowledge known, found;
    } findings[256];

    /* See flags.h. */
    struct reading_line {
        uint32_t number, reads, uses;
    } reading_lines[READING_LINES];
    unsigned reading_line_count;
    struct hash_table suspects;
    struct suspect *first_suspect, *last_suspect;

    struct hash_table aliased_writes;
    struct not_finite {
        const struct source_line *line;
        uint64_t block;
        unsigned thread;
        enum type type;
    } not_finite[2];
    bool host_gets[2]; /* a store has left one where the host reads it */
};

struct block_notes {
    struct core_notes *core;
    unsigned block_shift;
    record start, barrier, now; /* only the block and the time */
    bool uses_fences, is_in_cluster, has_background_work;
    knowledge arrivals; /* at barriers for only some warps */
    struct publications *publications;
    struct background_notes *background; /* see background.h */
    struct cluster_notes *in_cluster;    /* see neighbours.h */
};

enum scope { IN_BLOCK, IN_GRID, SCOPES };

struct warp_notes {
    bool is_used;
    record all_synced, any_synced; /* the last __syncwarp of the whole warp, and of any lanes */
    record (*heard)[WARP_SIZE];    /* if those differ: up to when each lane follows each other */
    record copies_awaited;         /* when a cp.async was last waited for */
    record grid_awaited;           /* when griddepcontrol.wait was first run */
    struct lane_knowledge {
        knowledge acquired, seen[SCOPES], fenced[SCOPES];
    } lanes[WARP_SIZE];
    struct following *following;
    struct held_sums *held_sums;
    const struct source_line *traced_line;
};

static inline struct launch_notes *launch_notes_of(const struct warp *warp)
{
    return warp->block->core->grid->notes;
}

static inline struct block_notes *block_notes_of(const struct warp *warp)
{
    return warp->block->notes;
}

static inline unsigned thread_of(record made)
{
    return made % MAX_THREADS;
}

static inline enum record_kind kind_of(record made)
{
    return (enum record_kind)(made >> KIND_SHIFT & 7);
}

static inline uint32_t line_number_of(record made)
{
    return made >> LINE_SHIFT & UINT16_MAX;
}

static inline bool kind_writes(enum record_kind kind)
{
    return kind != READ && kind != STRONG_READ;
}

static inline bool kind_is_strong(enum record_kind kind)
{
    return kind >= STRONG_READ;
}

static inline bool in_same_block(const struct block_notes *notes, record a, record b)
{
    return (a ^ b) >> notes->block_shift == 0;
}

static inline bool is_volatile(record made)
{
    return !kind_is_strong(kind_of(made)) && made >> KIND_SHIFT & BY_VOLATILE;
}

static inline bool is_of_ended_block(record made)
{
    return made >= ENDED_BLOCK;
}

/* Between launches, and towards the host, volatile is as good as atomic. */
static inline enum record_kind kind_for(const struct access *access)
{
    if (!(access->ordering & STRONG))
        return access->action == LOAD ? READ : access->ordering & IS_ASYNC ? PENDING_WRITE : WRITE;
    return access->action == LOAD ? STRONG_READ : access->ordering & COMPARES ? SWAP : STRONG_WRITE;
}

/* A library's volatile is how it spells a relaxed atomic. */
static inline unsigned kind_within_launch(const struct access *access)
{
    const struct source_line *const line = access->instruction->line;
    if (access->ordering & VOLATILE && line->user == line)
        return (access->action == LOAD ? READ : WRITE) | BY_VOLATILE;
    return kind_for(access) | (access->ordering & BLOCK_SCOPE ? ONLY_FOR_BLOCK : 0);
}

/* A lane's read of no place in particular, at this time. */
static inline record record_of_now(const struct warp *warp, unsigned lane)
{
    return block_notes_of(warp)->now | ((record)warp->index * WARP_SIZE + lane);
}

/* That of lane 0; add a lane's number for its own. */
static inline record record_for(const struct warp *warp, const struct access *access)
{
    const uint32_t line = line_in(warp->frame, access->instruction)->number;
    const unsigned kind = kind_within_launch(access);
    return block_notes_of(warp)->now | (line < UINT16_MAX ? line : UINT16_MAX) << LINE_SHIFT |
           kind << KIND_SHIFT | (record)warp->index * WARP_SIZE;
}

#endif
