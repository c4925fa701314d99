/* A launch. CUDA promises no order among blocks, nor among threads between barriers, so both are
   shuffled by the seed. Each thread runs until it ends, or must wait for others. */
#include "sim.h"

#include <limits.h>

/* Kernels see these as constants. */
uint3 threadIdx, blockIdx, blockDim, gridDim;

_Thread_local struct thread *running_thread;
const struct sim_launch *running_launch;

static struct thread threads[MOST_THREADS];

struct words triple(uint3 index)
{
    return words("(%u,%u,%u)", index.x, index.y, index.z);
}

struct words running_thread_words(void)
{
    return words("%s, block %s, thread %s", running_task->name.text, triple(blockIdx).text,
                 triple(running_thread->index).text);
}

static uint64_t volume(uint3 extent)
{
    return (uint64_t)extent.x * extent.y * extent.z;
}

static uint3 nth_index(uint64_t n, uint3 extent)
{
    return (uint3){(unsigned)(n % extent.x), (unsigned)(n / extent.x % extent.y),
                   (unsigned)(n / extent.x / extent.y)};
}

/* Steps through 0 to count - 1 by a stride that shares no factor with count, so meets each once. */
struct shuffle {
    uint64_t at, stride, count;
};

static uint64_t common_factor(uint64_t a, uint64_t b)
{
    return b ? common_factor(b, a % b) : a;
}

static struct shuffle new_shuffle(uint64_t count)
{
    if (count < 2)
        return (struct shuffle){0, 1, count};
    /* Never 0 first: that is the order that programs most often count on. */
    struct shuffle order = {1 + next_random() % (count - 1), 1, count};
    do
        order.stride = 1 + next_random() % count;
    while (common_factor(order.stride, count) != 1);
    return order;
}

static uint64_t shuffle_next(struct shuffle *order)
{
    const uint64_t at = order->at;
    order->at += order->stride - (at + order->stride >= order->count ? order->count : 0);
    return at;
}

struct thread *thread_here(site where, const char *what)
{
    if (!running_thread)
        fault(where,
              "%s is for device code, but the host called it. Launch kernels with <<<...>>>.",
              what);
    return running_thread;
}

void thread_wait(struct thread *thread, enum thread_state state, site where)
{
    thread->state = state;
    thread->waiting_at = where;
    fiber_yield(thread->fiber);
}

int sim_barrier(bool predicate)
{
    struct thread *const thread = thread_here(CALLER, "__syncthreads");
    thread->value = predicate;
    thread_wait(thread, AT_BARRIER, CALLER);
    return (int)thread->result;
}

static void run_kernel(void)
{
    running_launch->run_thread(running_launch->arguments);
    running_thread->state = EXITED;
}

static void take_turn(struct thread *thread)
{
    if (!thread->fiber)
        thread->fiber = fiber_take(run_kernel);
    threadIdx = thread->index;
    running_thread = thread;
    races_begin_turn(thread);
    fiber_run(thread->fiber);
    races_end_turn();
    running_thread = NULL;
    if (thread->state == EXITED) {
        fiber_give_back(thread->fiber);
        thread->fiber = NULL;
    }
}

__attribute__((noreturn)) static void report_stuck(struct thread *waiting,
                                                   const struct thread *absent)
{
    running_thread = waiting;
    const struct words instead =
        absent->state == EXITED
            ? words("has ended without reaching it")
            : words("waits at %s instead", source_line(absent->waiting_at).text);
    fault(waiting->waiting_at, "This thread waits at a %s, but thread %s %s. %s",
          waiting->state == AT_BARRIER ? "barrier" : "warp function", triple(absent->index).text,
          instead.text,
          waiting->state == AT_BARRIER
              ? "Every thread of a block must reach the same __syncthreads(): move it out of the "
                "condition, and let no thread return before it."
              : "Every lane in the mask must make the same call, with the same mask.");
}

/* For when no thread can run. Returns false if all have ended. */
static bool release_barrier(unsigned count)
{
    struct thread *waiting = threads;
    while (waiting < threads + count && waiting->state == EXITED)
        waiting++;
    if (waiting == threads + count)
        return false;
    if (waiting->state == AT_WARP_CALL)
        report_stuck(waiting, warp_absentee(threads, count, waiting));

    int64_t votes = 0;
    for (const struct thread *thread = threads; thread < threads + count; thread++) {
        if (thread->state != AT_BARRIER || thread->waiting_at != waiting->waiting_at)
            report_stuck(waiting, thread);
        votes += thread->value;
    }
    for (struct thread *thread = threads; thread < threads + count; thread++) {
        thread->result = votes;
        thread->state = READY;
    }
    races_pass_barrier();
    return true;
}

static void run_block(unsigned count)
{
    races_begin_block(blockIdx);
    for (unsigned i = 0; i < count; i++)
        threads[i].state = READY;
    struct shuffle order = new_shuffle(count);
    do {
        for (unsigned i = 0; i < count; i++) {
            struct thread *const thread = &threads[shuffle_next(&order)];
            if (thread->state == READY)
                take_turn(thread);
        }
    } while (warps_release(threads, count) || release_barrier(count));
}

static void run_grid(void *details)
{
    const struct sim_launch *const launch = running_launch = details;
    gridDim = launch->grid;
    blockDim = launch->block;
    const unsigned count = (unsigned)volume(blockDim);
    for (unsigned i = 0; i < count; i++)
        threads[i] = (struct thread){.index = nth_index(i, blockDim), .rank = i};
    set_dynamic_shared_bytes(launch->shared_bytes);
    races_begin_launch();

    struct shuffle order = new_shuffle(volume(gridDim));
    for (uint64_t i = 0; i < order.count; i++) {
        blockIdx = nth_index(shuffle_next(&order), gridDim);
        run_block(count);
    }
    running_launch = NULL;
    launch->free_arguments(launch->arguments);
}

static const char *broken_limit(const struct sim_launch *launch)
{
    const uint3 grid = launch->grid;
    const uint3 block = launch->block;
    if (!grid.x || !grid.y || !grid.z || !block.x || !block.y || !block.z)
        return "no dimension may be 0";
    if (block.x > MOST_THREADS || block.y > MOST_THREADS || volume(block) > MOST_THREADS)
        return "a block can have at most 1024 threads";
    if (block.z > 64)
        return "a block can be at most 64 threads deep";
    if (grid.x > INT_MAX || grid.y > 65535 || grid.z > 65535)
        return "a grid can be at most 2147483647 blocks wide, and 65535 high and deep";
    if (launch->shared_bytes > MOST_SHARED_BYTES)
        return "a block can have at most 49152 bytes of shared memory";
    return NULL;
}

cudaError_t sim_launch(const struct sim_launch *launch)
{
    BEGIN_CALL_AS("a launch");
    if (machine()->code_error)
        return refuse(machine()->code_error);
    const char *const limit = broken_limit(launch);
    if (limit) {
        warn(call.where, "Kernel %s does not run, with grid %s and block %s: %s.", launch->name,
             triple(launch->grid).text, triple(launch->block).text, limit);
        return refuse_launch();
    }
    struct sim_launch *const details = resize(NULL, 1, sizeof *details);
    *details = *launch;
    const struct task task = {words("kernel %s", launch->name), .run = run_grid, .details = details,
                              .is_kernel = true};
    enqueue(launch->stream, task, NULL);
    return cudaSuccess;
}
