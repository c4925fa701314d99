/* The order of work. A task runs as late as CUDA allows: when the host waits for it, or for
   something that must come after it. So a program that forgets to wait never gets lucky. */
#include "sim.h"

#include <stdlib.h>

uint64_t step = 1;
const struct task *running_task;

static struct CUstream_st default_stream; /* and the head of the list of all streams */
static struct task *queued, **queue_end = &queued;

/* What has run since the queue was last empty. Anything older precedes all that is queued. */
static struct task **finished;
static size_t finished_count;

cudaStream_t stream_create(bool non_blocking)
{
    struct CUstream_st *const stream = resize(NULL, 1, sizeof *stream);
    *stream = (struct CUstream_st){.non_blocking = non_blocking, .next = default_stream.next};
    return default_stream.next = stream;
}

struct CUstream_st *stream_named(cudaStream_t handle)
{
    struct CUstream_st *stream = &default_stream;
    while (handle && stream && stream != handle)
        stream = stream->next;
    if (!stream || stream->destroyed)
        fault(call.where, "%s was given a stream that %s.", call.name,
              stream ? "has been destroyed" : "was never created with cudaStreamCreate");
    return stream;
}

static bool frontier_covers(const struct frontier *frontier, const struct task *task)
{
    for (size_t i = 0; i < frontier->count; i++)
        if (frontier->marks[i].stream == task->stream)
            return frontier->marks[i].task >= task->queued_at;
    return false;
}

static void frontier_add_mark(struct frontier *frontier, struct mark mark)
{
    if (mark.task <= mark.stream->finished)
        return;
    for (struct mark *own = frontier->marks; own < frontier->marks + frontier->count; own++) {
        if (own->stream == mark.stream) {
            own->task = own->task > mark.task ? own->task : mark.task;
            return;
        }
    }
    APPEND(frontier->marks, frontier->count, mark);
}

void frontier_add(struct frontier *frontier, const struct frontier *more)
{
    for (size_t i = 0; i < more->count; i++)
        frontier_add_mark(frontier, more->marks[i]);
}

bool frontier_reached(const struct frontier *frontier)
{
    for (size_t i = 0; i < frontier->count; i++)
        if (frontier->marks[i].task > frontier->marks[i].stream->finished)
            return false;
    return true;
}

/* The default stream waits for the others, and they for it, unless they are non-blocking. */
static void add_implied_waits(struct frontier *after, const struct CUstream_st *stream)
{
    frontier_add(after, &stream->queued);
    if (stream == &default_stream) {
        for (const struct CUstream_st *other = stream->next; other; other = other->next)
            if (!other->non_blocking)
                frontier_add(after, &other->queued);
    } else if (!stream->non_blocking) {
        frontier_add(after, &default_stream.queued);
    }
}

void enqueue(cudaStream_t handle, struct task task, const struct frontier *also_after)
{
    struct CUstream_st *const stream = stream_named(handle);
    if (!task.name.text[0])
        task.name = words("%s", call.name);
    task.where = call.where;
    task.stream = stream;
    task.queued_at = ++step;
    add_implied_waits(&task.after, stream);
    if (also_after)
        frontier_add(&task.after, also_after);

    stream->queued.count = 0;
    frontier_add(&stream->queued, &task.after);
    frontier_add_mark(&stream->queued, (struct mark){stream, task.queued_at});
    stream->polled = false;

    *queue_end = resize(NULL, 1, sizeof task);
    **queue_end = task;
    queue_end = &(*queue_end)->next;
}

static void run_task(struct task *task)
{
    task->started_at = ++step;
    running_task = task;
    if (task->run)
        task->run(task->details);
    running_task = NULL;
    task->ended_at = step++;
    task->stream->finished = task->queued_at;
    free(task->details);
    free(task->after.marks);
    APPEND(finished, finished_count, task);
}

/* A task can wait only for older ones, so the order of queueing is always a valid one. */
void run_until(const struct frontier *frontier)
{
    struct task **link = &queued;
    while (*link) {
        struct task *const task = *link;
        if (frontier && !frontier_covers(frontier, task)) {
            link = &task->next;
            continue;
        }
        *link = task->next;
        run_task(task);
    }
    queue_end = link;
    while (!queued && finished_count > 0)
        free(finished[--finished_count]);
}

void run_stream(cudaStream_t handle)
{
    if (!handle)
        enqueue(handle, (struct task){0}, NULL); /* which waits for the other streams */
    run_until(&stream_named(handle)->queued);
}

void run_everything(void)
{
    if (!running_task)
        run_until(NULL);
}

const struct task *oldest_queued_kernel(void)
{
    const struct task *task = queued;
    while (task && !task->is_kernel)
        task = task->next;
    return task;
}

bool precedes_task(uint64_t when, const struct task **other)
{
    size_t low = 0;
    for (size_t high = finished_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (finished[middle]->ended_at < when)
            low = middle + 1;
        else
            high = middle;
    }
    *other = low < finished_count && finished[low]->started_at <= when ? finished[low] : NULL;
    return *other && frontier_covers(&running_task->after, *other);
}

bool work_is_queued(void)
{
    return __atomic_load_n(&queued, __ATOMIC_RELAXED) != NULL;
}
