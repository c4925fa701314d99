/* What the simulator's files share. doc/simulator.md says how they fit together.

   Nothing runs when it is queued (queue.c). When the host waits, the work runs on the waiting
   thread: one block at a time, and one thread of it at a time (grid.c). The compiler calls hooks.c
   before each load and store, and access.c and races.c judge it. One lock guards it all. */
#ifndef GPULAB_SIM_H
#define GPULAB_SIM_H

#include "include/sim/entry.h"

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* A place in the program: where a call will return to. */
typedef const void *site;
#define CALLER __builtin_return_address(0)

enum { WARP_SIZE = 32, MOST_THREADS = 1024, MOST_SHARED_BYTES = 48 << 10 };

/* ---- report.c: telling the user ---- */

struct words {
    char text[320];
};

PRINTF_LIKE(1, 2) struct words words(const char *format, ...);
struct words source_line(site where);

/* Each names the line, and the kernel, block and thread if one is running. */
PRINTF_LIKE(2, 3) void warn(site where, const char *format, ...);
PRINTF_LIKE(2, 3) __attribute__((noreturn)) void fault(site where, const char *format, ...);
__attribute__((noreturn)) void unsupported(site where, const char *what);

/* realloc and mmap for the simulator's own needs. They do not return NULL. */
__attribute__((returns_nonnull)) void *resize(void *memory, size_t count, size_t size);
__attribute__((returns_nonnull)) void *map_zeros(size_t bytes);

/* Appends to an array whose room doubles at each power of two. */
#define APPEND(array, count, ...)                                      \
    do {                                                               \
        if (((count) & ((count)-1)) == 0)                              \
            (array) = resize(array, 2 * (count) + 1, sizeof *(array)); \
        (array)[(count)++] = (__VA_ARGS__);                            \
    } while (0)

/* ---- calls.c: what every CUDA call starts with ---- */

extern struct call {
    const char *name;
    site where;
} call;

extern bool program_ended;

void lock(void);
void unlock(void);
cudaError_t call_begin(const char *name, site where);
void call_end(const cudaError_t *refusal);

/* Holds the lock until the function returns, and returns at once if the call is to fail. */
#define BEGIN_CALL_AS(name)                                                                  \
    __attribute__((cleanup(call_end))) const cudaError_t refusal = call_begin(name, CALLER); \
    if (refusal)                                                                             \
    return refusal
#define BEGIN_CALL() BEGIN_CALL_AS(__func__)

/* Remembers an error for cudaGetLastError, and returns it. */
cudaError_t refuse(cudaError_t error);
cudaError_t refuse_launch(void);

/* The next of the seeded numbers that decide the schedule. */
uint64_t next_random(void);

/* ---- machine.c: the GPU that is presented ---- */

struct machine {
    const char *name;
    int driver_version;
    cudaError_t start_error, code_error;
    size_t memory_mib, taken_mib;
    int copy_engines, bus_bits;
    bool refuses_pinning;
};

const struct machine *machine(void);

/* ---- memory.c: what has been allocated ---- */

enum space { IN_DEVICE, IN_MANAGED, IN_PINNED, IN_REGISTERED, IN_SHARED, IN_VARIABLES };

struct region {
    char *start;
    size_t bytes;
    enum space space;
    const char *name; /* of a __shared__ variable */
    site made, freed;
    struct history *history; /* races.c's */
    unsigned grain_bits;
};

/* The region that `address` is in or just outside, even if it has been freed; else NULL. */
struct region *region_near(const void *address);
bool region_holds(const struct region *region, const void *address, size_t bytes);
struct words region_words(const struct region *region);
bool is_simulated_memory(const void *address);
bool is_in_program(const void *address);
void set_dynamic_shared_bytes(size_t bytes);
void *shared_memory(const char *name, size_t bytes); /* as sim_shared() */

/* ---- queue.c: the order of work ---- */

/* The simulator's clock. It ticks whenever someone else gets to run. */
extern uint64_t step;

/* For each stream with unfinished work, the last of its tasks that is meant. */
struct frontier {
    struct mark {
        struct CUstream_st *stream;
        uint64_t task;
    } * marks;
    size_t count;
};

struct CUstream_st {
    bool non_blocking, destroyed, polled;
    uint64_t finished; /* the last of its tasks that has run */
    struct frontier queued;
    struct CUstream_st *next;
};

struct task {
    struct words name;
    site where;
    void (*run)(void *details);
    void *details; /* freed afterwards */
    bool is_kernel;

    /* Set by the queue. */
    struct CUstream_st *stream;
    uint64_t queued_at, started_at, ended_at; /* the first is also its number */
    struct frontier after;                    /* all that it waits for, however indirectly */
    struct task *next;
};

extern const struct task *running_task;

cudaStream_t stream_create(bool non_blocking);
struct CUstream_st *stream_named(cudaStream_t handle);
void enqueue(cudaStream_t handle, struct task task, const struct frontier *also_after);
void frontier_add(struct frontier *frontier, const struct frontier *more);
bool frontier_reached(const struct frontier *frontier);
void run_until(const struct frontier *frontier);
void run_stream(cudaStream_t handle);
void run_everything(void);
const struct task *oldest_queued_kernel(void);
bool work_is_queued(void); /* needs no lock */

/* Whether what happened at a step since the running task was queued is sure to precede it.
 *other is the task that did it, or NULL for the host. */
bool precedes_task(uint64_t when, const struct task **other);

/* ---- copies.c ---- */

/* A fault if a copy that is still queued uses this host memory. */
void check_queued_copies(const void *address, size_t bytes, bool writing, site where);
bool is_symbol(const void *address);

/* ---- fiber.c ---- */

enum { STACK_BYTES = 256 << 10 };

struct fiber {
    char *stack;
    void *resume[5];
    struct fiber *next_idle;
};

/* A fiber that will call `body`; fiber_run() returns whenever it yields or is done. */
struct fiber *fiber_take(void (*body)(void));
void fiber_run(struct fiber *fiber);
void fiber_yield(struct fiber *fiber);
void fiber_give_back(struct fiber *fiber);

/* ---- grid.c and warp.c: blocks and threads ---- */

enum thread_state { READY, AT_BARRIER, AT_WARP_CALL, EXITED };

struct thread {
    uint3 index;
    unsigned rank; /* its place in the block, counting along x first */
    enum thread_state state;
    struct fiber *fiber;
    site waiting_at;
    uint64_t warp_synced_at;

    /* What it brought to the call that it waits in, and what it takes away. */
    enum sim_warp_call warp_call;
    unsigned mask, source;
    int64_t value, result;
};

/* NULL on the host. */
extern _Thread_local struct thread *running_thread;
extern const struct sim_launch *running_launch;

struct thread *thread_here(site where, const char *what);
void thread_wait(struct thread *thread, enum thread_state state, site where);
struct words triple(uint3 index);
struct words running_thread_words(void);

/* Completes the warp functions at which all their lanes have arrived. Returns whether any had. */
bool warps_release(struct thread *threads, unsigned count);

/* A lane that `waiting` is waiting for, or NULL. */
const struct thread *warp_absentee(const struct thread *threads, unsigned count,
                                   const struct thread *waiting);

/* ---- access.c and races.c: judging loads and stores ---- */

enum access { READ, WRITE, ATOMIC, ATOMIC_OVERWRITE };

void check_access(const void *address, size_t bytes, enum access access, site where);

/* `doing` is "reads", for instance. */
void check_bounds(const struct region *region, const void *address, size_t bytes, const char *doing,
                  site where);

/* Records the access, after a fault if it races with an earlier one. Returns how many of the
   bytes had never been written. */
size_t history_add(struct region *region, const void *address, size_t bytes, enum access access,
                   site where);
void history_add_copy(struct region *region, const char *target, const char *source, size_t bytes,
                      site where);
void history_forget(struct region *region);

/* grid.c tells races.c who runs, and what orders them. */
void races_begin_launch(void);
void races_begin_block(uint3 index);
void races_begin_turn(const struct thread *thread);
void races_end_turn(void);
void races_pass_barrier(void);

#endif
