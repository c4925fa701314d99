/* What can be seen of a launch. Execution knows nothing of races or messages: it tells an observer
   what happens. With several cores, each tells of its own blocks, at the same time. */
#ifndef GPULAB_SIM_OBSERVER_H
#define GPULAB_SIM_OBSERVER_H

#include "form.h"
#include "state.h"

/* What an address points into, or next to. */
struct array {
    enum memory memory;
    uint64_t start;
    size_t bytes; /* 0 if it is freed, or there is none */
    char *contents;
    size_t in_stack; /* for local memory, in place of contents */
    struct region *region;
    struct shared_array *shared;
    const struct ptx_shape *shape;
};

enum action { LOAD, STORE, UPDATE, FINISH_COPY };

/* The words are those of the PTX memory model. */
enum ordering {
    STRONG = 1, /* volatile, relaxed or atomic: meant for talking to other threads */
    ACQUIRES = 2,
    RELEASES = 4,
    BLOCK_SCOPE = 8,
    SYSTEM_SCOPE = 16, /* which takes in the host, and is what volatile has */
    COMPARES = 32,     /* a compare-and-swap */
    OVERWRITES = 64,   /* an exchange, which needs no earlier value */
    VOLATILE = 128,
    IS_ASYNC = 256,   /* a cp.async, which is done only at its FINISH_COPY */
    IS_PRINTED = 512, /* by printf */
    IS_BULK = 1024,   /* a part of some background work. Its lanes are pieces, and not threads */
    ON_MBARRIER = 2048
};

/* A bulk copy or a wgmma. Its data moves at once, but counts as moved only once it is waited for:
   at its barrier if it has one, and otherwise as one of a group. */
struct background_work {
    enum background_kind { BULK_COPY, WARPGROUP_PRODUCT } kind;
    unsigned lane; /* that started it */
    struct mbarrier_place barrier;
    unsigned swizzle;      /* in bytes: 16 for none, and 0 if the copy knows of no tiles */
    bool has_more_targets; /* for the same data */
    void *notes;
};

/* A whole warp's addresses often come in runs, as when a block is 8 or 16 threads wide. */
enum pattern { SCATTERED, SAME_ADDRESS, CONSECUTIVE, SAME_IN_RUNS, CONSECUTIVE_IN_RUNS };
enum { RUN_LANES = 8, RUN_COUNT = WARP_SIZE / RUN_LANES };

/* What some lanes do to one array in one instruction. */
struct access {
    const struct instruction *instruction;
    enum action action;
    unsigned ordering, bytes;
    enum type type; /* of an element, or NO_TYPE */
    uint64_t added; /* to each lane's address */
    lane_mask lanes;
    enum pattern pattern;
    struct array array;
    size_t base;                   /* a lane's place in the array is this plus its offset */
    uint32_t (*values)[WARP_SIZE]; /* loaded, or to be stored */
    struct background_work *work;  /* with IS_BULK */
    _Alignas(64) uint32_t offsets[WARP_SIZE];
};

/* The lane of the thread that is behind this lane of an access. */
static inline unsigned thread_in(const struct access *access, unsigned lane)
{
    return access->ordering & IS_BULK ? access->work->lane : lane;
}

enum stop_reason {
    OUTSIDE_ARRAY,
    MISALIGNED,
    READ_ONLY,
    NOT_A_FUNCTION,
    STACK_OVERFLOW,
    NOT_IN_MASK,
    BARRIER_SKIPPED, /* by the other thread */
    WAITS_ELSEWHERE, /* the other thread does, so neither can go on */
    TOO_FEW_ARRIVE,  /* at a barrier with a count */
    ENDLESS_LOOP,
    WAITS_FOR_EVER,    /* in a loop, for memory to change */
    WAITS_AT_MBARRIER, /* for ever; see each warp's failed_wait */
    TRAPPED,
    RULE_BROKEN,      /* as the text says */
    LACKS_INSTRUCTION /* that the text names */
};

/* Why a launch cannot go on. */
struct stop {
    enum stop_reason reason;
    const struct instruction *instruction;
    unsigned lane;
    const struct access *access;
    uint64_t value; /* the address, mask or count */
    const struct warp *other_warp;
    unsigned other_lane;
    const char *text;
};

enum mbarrier_event { INITIALISES, ARRIVES, ENDS_PHASE, PASSES };

/* What goes on beside the threads, and what they wait for it with. */
struct async_observer {
    /* Bytes that are delivered count as an arrival, and the last arrival also ends the phase. */
    void (*mbarrier)(struct warp *warp, lane_mask lanes, struct mbarrier_place barrier,
                     enum mbarrier_event event);
    void (*proxy_fence)(struct warp *warp);

    /* The active lanes have waited for all their groups of this kind but the newest so many. */
    void (*waits_for_groups)(struct warp *warp, enum background_kind kind, uint32_t newest);

    /* A warp is about to wait for the rest of its warpgroup; and has its part of the results. */
    void (*product_starts)(struct warp *warp);
    void (*product_ends)(struct warp *warp, const struct instruction *instruction);
    void (*step)(struct warp *warp, const struct instruction *instruction);

    void (*arrives_in_cluster)(struct warp *warp);
    void (*cluster_meets)(struct block *first);
    void (*leaves_cluster_barrier)(struct warp *warp, lane_mask lanes);
    void (*block_ends)(struct block *block);
    void (*waits_for_earlier_grid)(struct warp *warp);
};

struct observer {
    const struct async_observer *async; /* optional */

    /* Optional, and for one core: which cluster is next. Returns false to leave out the rest. */
    bool (*choose_block)(struct grid *grid, bool others_wait, uint64_t *number);

    /* Optional: runs the blocks from *next to `end` in some quicker way, and advances *next. It
       returns NULL, or a block that it has started and leaves to the interpreter. */
    struct block *(*run_ahead)(struct core *core, uint64_t *next, uint64_t end);

    void (*block_starts)(struct block *block);

    /* After a load, but before any other access. Local memory only if the warp is watched, or
       loads what it has not written. */
    void (*access)(struct warp *warp, const struct access *access);

    /* Before each instruction of a watched warp. */
    void (*instruction)(struct warp *warp, const struct instruction *instruction);

    /* Optional: a DECLARATION, or a STACK_LOAD of what was not written, in a warp that is not
       watched. */
    void (*meets_unwritten)(struct warp *warp, const struct instruction *instruction);
    /* Optional: a lane has made a NaN from numbers, or an infinity from finite ones. */
    void (*leaves_numbers)(struct warp *warp, const struct instruction *instruction, unsigned lane,
                           bool is_nan);
    void (*fence)(struct warp *warp, lane_mask lanes, bool block_scope);
    void (*lanes_meet)(struct warp *warp, lane_mask lanes, bool orders_memory);
    void (*block_meets)(struct block *block);

    /* A barrier for only some warps. */
    void (*warp_arrives)(struct warp *warp);
    void (*warp_leaves)(struct warp *warp);

    /* Optional: a thread launches a grid that may run beside its own. Returns that one's notes. */
    void *(*launches)(struct warp *warp, unsigned lane);

    /* Now and then, from the first core. */
    void (*progress)(struct warp *warp, const struct instruction *instruction);

    /* If it returns, the launch goes on without that access or, where it cannot, ends. */
    void (*stop)(struct warp *warp, const struct stop *stop);
};

/* For what an observer has no use for. */
static inline void ignore_lanes(struct warp *warp, lane_mask lanes, bool kind)
{
    (void)warp, (void)lanes, (void)kind;
}

static inline void ignore_block(struct block *block)
{
    (void)block;
}

static inline void ignore_warp(struct warp *warp)
{
    (void)warp;
}

static inline const struct observer *observer_of(const struct warp *warp)
{
    return warp->block->core->grid->observer;
}

/* Calls that member of the async_observer, if there is one. */
#define TELL_ASYNC(block, member, ...)                                                  \
    do {                                                                                \
        const struct async_observer *const told = (block)->core->grid->observer->async; \
        if (told)                                                                       \
            told->member(__VA_ARGS__);                                                  \
    } while (0)

#endif
