/* A running launch: a grid of blocks, a block of warps, and a warp of 32 lanes.

   The lanes of a warp run one instruction together. When a branch sends them different ways, each
   way is a path, and the warp runs its paths in turn until they meet again. */
#ifndef GPULAB_SIM_STATE_H
#define GPULAB_SIM_STATE_H

#include "addresses.h"
#include "launch.h"
#include "regions.h"

#include <setjmp.h>
#include <stdatomic.h>

enum { BARRIER_COUNT = 16, WARPGROUP_WARPS = 4, MOST_WARPGROUPS = 8 };

/* One call of a function, by some lanes of a warp. */
struct frame {
    const struct function *function;
    struct frame *caller;
    const struct instruction *call;
    const struct source_line *user_line; /* the student's line that led here, or NULL */
    lane_mask lanes;                     /* those that have not returned */
    unsigned depth;
    size_t stack_at, recursion_bytes;
    char *registers; /* which follow it */
};

enum path_state { RUNS, YIELDED, AT_BARRIER, AT_MEETING, AT_GATHERING };

struct path {
    lane_mask lanes;
    enum path_state state;
    const struct instruction *next; /* while it waits, the one after the wait */
    struct frame *frame;
};

/* What each lane brings to a warp function or a barrier, and what it takes away. */
struct meeting {
    uint64_t value[WARP_SIZE], result[WARP_SIZE];
    uint32_t mask[WARP_SIZE], action[WARP_SIZE], source[WARP_SIZE];
    lane_mask waiting, flag;
    lane_mask read_absent; /* lanes whose shuffle read one that took no part */
};

/* A cp.async that has not been waited for. */
struct pending_copy {
    lane_mask lanes;
    unsigned bytes;
    uint64_t targets[WARP_SIZE];
    uint32_t groups[WARP_SIZE];
    struct pending_copy *next;
};

struct mbarrier_place {
    struct shared_array *array;
    size_t offset;
};

/* A line of the student's, and then the lines that called it. A NULL ends it sooner. */
enum { LONGEST_TRAIL = 4 };
struct trail {
    const struct source_line *lines[LONGEST_TRAIL];
};

/* A wait for an mbarrier's phase that has found it not yet over. */
struct failed_wait {
    const struct instruction *instruction; /* NULL if the warp's turn has had none */
    struct trail trail;
    struct mbarrier_place barrier;
    lane_mask lanes;
};

struct warp {
    struct registers registers; /* first, as that is all that a handler is given */
    struct frame *frame;        /* of the path that runs */
    struct block *block;
    unsigned index;
    lane_mask lanes, live; /* those that the block has, and those that have not ended */
    unsigned path_count;
    uint8_t watching; /* EVERY_INSTRUCTION if the observer is to see each one, and otherwise 0 */
    uint8_t stepping; /* the same for its async_observer; it counts from the path's next wait */

    /* Local memory. As on a GPU, the lanes' copies of a word lie side by side. */
    uint32_t (*stack)[WARP_SIZE];
    size_t stack_bytes;
    lane_mask *unwritten; /* for each byte of it, the lanes whose variable has no value yet */

    /* A loop that looks at the same places as last time is waiting for another thread. */
    uint64_t polls, last_polls;
    bool has_polled;

    bool skipped_any;
    uint64_t skipped[WARP_SIZE], skipped_into_return[WARP_SIZE]; /* barriers; see code.h */
    uint32_t arrived_only; /* a bit for each barrier that it has reached with bar.arrive */

    struct pending_copy *copies;
    uint32_t copy_groups[WARP_SIZE], bulk_groups[WARP_SIZE], product_groups; /* committed so far */
    struct failed_wait failed_wait;
    lane_mask at_cluster_barrier, may_wait_for_cluster;
    uint16_t last_errors[WARP_SIZE]; /* of the runtime's calls in a kernel */
    bool has_wgmma_fence;
    unsigned register_limit; /* from setmaxnreg, or 0 */

    struct path paths[WARP_SIZE];
    struct meeting meeting;
    void *notes; /* the observer's */
};

struct shared_array {
    struct block *block;
    unsigned variable;
    uint64_t start; /* for its own block */
    size_t bytes;
    char *contents;
    bool is_used; /* by this block */
    struct shared_array *next_used;
    void *notes;
};

/* The blocks of a cluster lie side by side, and run in turn. Without clusters each is alone. */
struct block {
    struct core *core;
    uint64_t number;
    unsigned rank; /* in its cluster */
    bool has_ended;
    struct triple index;
    struct warp *warps;
    unsigned warp_count, first_warp;

    struct shared_array **shared, *used_shared;
    unsigned barrier_threads[BARRIER_COUNT]; /* how many each waits for; 0 for the whole block */

    /* Time is counted in rounds of a loop, and calls. */
    int64_t time_left, warp_time; /* of its turn, and for a turn of one of its warps */
    uint64_t clock;

    struct factors *factors[MOST_WARPGROUPS]; /* of each one's latest wgmma */

    /* The first block of a cluster has these for them all. */
    uint64_t turns;
    struct repeats {
        uint64_t changes, samples, work;
        bool found, read_clock, polled;
    } repeats;
    uint64_t *past_states;
    bool looks_outside;   /* it has polled global memory, and so may wait for other clusters */
    unsigned idle_rounds; /* in which warps only waited, since the core's `changes` were: */
    uint64_t idle_changes;
    unsigned mapped_count;
    uint16_t mapped[MOST_MAPPED]; /* the variables that mapa has been given */

    struct block *next;
    void *notes;
};

/* One of the host's cores, which runs blocks as an SM does. */
struct core {
    struct grid *grid;
    unsigned index;
    struct pool pool;
    char *scratch;
    struct frame *spare_frames[32]; /* by the logarithm of their size */
    struct block *spare_blocks;
    struct pending_copy *spare_copies;
    struct region *recent_regions[64];

    /* Counted only once a block has run for long. */
    bool counts_changes;
    uint64_t changes;

    bool has_looped, needs_to_be_alone;
    jmp_buf abandon;
    void *notes;
};

struct grid {
    const struct launch *launch;
    const struct observer *observer;
    unsigned core_count, thread_count, cluster_size;
    bool cores_may_interfere; /* as SMs do; see stop.h for the alternative */
    uint64_t block_count, cluster_count, serial_number;
    uint32_t thread_index[3][MAX_THREADS];
    struct region *workspace; /* for grid.sync() */

    atomic_uint_fast64_t clusters_started, blocks_ended, steps;
    atomic_bool abandoned;
    bool has_looped, needed_one_core; /* known at the end */
    void *notes;
};

static inline struct warp *warp_of(struct registers *registers)
{
    return (struct warp *)registers;
}

static inline struct block *first_in_cluster(struct block *block)
{
    return block - block->rank;
}

/* NOLINTBEGIN(*macro-parentheses): they declare their first argument */
#define EACH_BLOCK_WITH(each, one)                                                              \
    for (struct block *each = first_in_cluster(one), *const each##_end =                        \
                                                         each + each->core->grid->cluster_size; \
         each < each##_end; each++)
#define EACH_WARP_OF(each, block) \
    for (struct warp *each = (block)->warps; each < (block)->warps + (block)->warp_count; each++)
/* NOLINTEND(*macro-parentheses) */

static inline unsigned first_lane(lane_mask lanes)
{
    return (unsigned)__builtin_ctz(lanes);
}

static inline lane_mask lane_bit(unsigned lane)
{
    return (lane_mask)1 << lane;
}

/* These two take 1, 2, 4, 8 or 16 elements of a warp's `unwritten`. */
typedef lane_mask word_of_masks __attribute__((vector_size(16), aligned(4)));

static inline lane_mask lanes_without_value(const lane_mask *unwritten, unsigned bytes)
{
    if (bytes < 4)
        return unwritten[0] | unwritten[bytes - 1];
    word_of_masks all = *(const word_of_masks *)unwritten;
    for (unsigned at = 4; at < bytes; at += 4)
        all |= *(const word_of_masks *)&unwritten[at];
    return all[0] | all[1] | all[2] | all[3];
}

static inline void give_values(lane_mask *unwritten, unsigned bytes, lane_mask lanes)
{
    if (bytes < 4) {
        unwritten[0] &= ~lanes;
        unwritten[bytes - 1] &= ~lanes;
    }
    for (unsigned at = 0; at + 4 <= bytes; at += 4)
        *(word_of_masks *)&unwritten[at] &= ~lanes;
}

/* For a library's code, this is the student's line that called it, if there is one. */
static inline const struct source_line *line_in(const struct frame *frame,
                                                const struct instruction *instruction)
{
    if (instruction->line->user)
        return instruction->line->user;
    return frame->user_line ? frame->user_line : instruction->line;
}

static inline struct trail trail_to(const struct frame *frame, const struct source_line *line)
{
    struct trail trail = {{NULL}};
    for (size_t count = 0; count < LONGEST_TRAIL && line;) {
        if (count == 0 || trail.lines[count - 1]->where != line->where)
            trail.lines[count++] = line;
        line = line->caller;
        for (; !line && frame && frame->call; frame = frame->caller)
            line = frame->call->line->user;
    }
    return trail;
}

#endif
