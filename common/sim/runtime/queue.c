#include "queue.h"

#include "base/arena.h"
#include "devices.h"
#include "per_thread.h"
#include "rehearsal.h"
#include "sim/profile/profile_file.h"
#include "tally.h"
#include "timeline.h"

#include <math.h>
#include <stdlib.h>

const struct command *_Atomic running_command;

static struct task *queued, **queue_end = &queued;
static size_t queue_length;

/* All tasks since the queue was last empty, oldest first. Anything older precedes them all. */
static struct task **tasks;
static size_t task_count;

uint64_t next_step(void)
{
    static uint64_t step = MOST_DEVICES; /* past the ids of the default streams */
    return ++step;
}

static struct CUstream_st *legacy_of(unsigned device)
{
    return &device_numbered(device)->legacy;
}

struct CUstream_st *stream_create(unsigned device, bool non_blocking)
{
    struct CUstream_st *const stream = allocate_zeros(1, sizeof *stream);
    *stream = (struct CUstream_st){next_step(), non_blocking, .device = device,
                                   .next = legacy_of(device)->next};
    return legacy_of(device)->next = stream;
}

bool is_stream(uintptr_t handle)
{
    EACH_DEVICE (device)
        for (const struct CUstream_st *stream = device->legacy.next; stream; stream = stream->next)
            if ((uintptr_t)stream == handle)
                return true;
    return false;
}

void destroy_all_streams(unsigned device)
{
    for (struct CUstream_st *stream = legacy_of(device)->next; stream; stream = stream->next)
        if (!stream->destroyed_by)
            stream->destroyed_by = call.name;
}

struct CUstream_st *stream_named(cudaStream_t handle)
{
    static _Thread_local struct CUstream_st *per_thread[MOST_DEVICES];
    const unsigned device = current_device()->number;
    if (handle == cudaStreamPerThread || (!handle && default_is_per_thread)) {
        if (!per_thread[device] || per_thread[device]->destroyed_by)
            per_thread[device] = stream_create(device, false);
        return per_thread[device];
    }
    if (!handle || handle == cudaStreamLegacy)
        return legacy_of(device);
    if (!is_stream((uintptr_t)handle))
        fault(call_site(), "%s was given a stream that was never created with cudaStreamCreate.",
              call.name);
    if (handle->destroyed_by)
        fault(call_site(), "%s was given a stream that has been destroyed by %s.", call.name,
              handle->destroyed_by);
    return handle;
}

static struct mark mark_for(const struct task *task)
{
    return (struct mark){&task->stream->progress, task->number};
}

/* A device's default stream waits for its others, and they for it, unless they are non-blocking. */
static void add_implied_waits(struct frontier *after, const struct CUstream_st *stream)
{
    frontier_add(after, &stream->queued);
    frontier_add(after, &device_numbered(stream->device)->fence);
    if (stream->is_legacy) {
        for (const struct CUstream_st *other = stream->next; other; other = other->next)
            if (!other->non_blocking)
                frontier_add(after, &other->queued);
    } else if (!stream->non_blocking) {
        frontier_add(after, &legacy_of(stream->device)->queued);
    }
}

static void add_work_of(struct frontier *work, const struct device *device)
{
    frontier_add(work, &device->fence);
    for (const struct CUstream_st *stream = &device->legacy; stream; stream = stream->next)
        frontier_add(work, &stream->queued);
}

/* In a default stream, a copy from one device to another waits for all the work of both, and all
   their later work waits for the copy. */
static device_set devices_held_up(const struct task *task)
{
    const device_set ends = task->command ? task->command->copies_on : 0;
    return task->stream->is_legacy && __builtin_popcount(ends) > 1 ? ends : 0;
}

/* A copy names the side that the host can reach, if that is pinned. */
static bool go_opposite_ways(const struct command *a, const struct command *b)
{
    return a && b && a->type == cudaGraphNodeTypeMemcpy && b->type == cudaGraphNodeTypeMemcpy &&
           !a->reads.start != !a->writes.start && !a->reads.start == !b->writes.start &&
           !a->writes.start == !b->reads.start;
}

static void count_overlap(struct task *task)
{
    const struct command *const copy = task->command;
    const struct span *const span = copy->reads.start ? &copy->reads : &copy->writes;
    if (!task->overlaps)
        record_overlap(span->width * span_rows(span));
    task->overlaps = true;
}

/* Whatever is still queued, the host has not waited for. */
static void find_overlaps(struct task *task)
{
    for (struct task *other = queued; other; other = other->next)
        if (go_opposite_ways(task->command, other->command) &&
            !frontier_covers(&task->after, mark_for(other))) {
            count_overlap(task);
            count_overlap(other);
        }
}

/* The number of the stream's last task, if that is a kernel that is still queued; or 0. */
static uint64_t kernel_ahead(const struct CUstream_st *stream)
{
    const struct task *last = NULL;
    for (const struct task *task = queued; task; task = task->next)
        last = task->stream == stream ? task : last;
    return last && last->command && last->command->type == cudaGraphNodeTypeKernel ? last->number
                                                                                   : 0;
}

void enqueue(struct CUstream_st *stream, struct command *command, const struct frontier *also_after)
{
    struct task *const task = allocate_zeros(1, sizeof *task);
    *task = (struct task){command, stream, .number = next_step(), .queued_seconds = timeline_now()};
    add_implied_waits(&task->after, stream);
    if (also_after)
        frontier_add(&task->after, also_after);
    const device_set held_up = devices_held_up(task);
    EACH_DEVICE (device)
        if (held_up & device_bit(device->number))
            add_work_of(&task->after, device);
    task->peers = command ? device_numbered(command->device)->settings.peers : 0;
    task->overlapped = command && command->may_overlap ? kernel_ahead(stream) : 0;

    frontier_clear(&stream->queued);
    frontier_add(&stream->queued, &task->after);
    frontier_add_mark(&stream->queued, mark_for(task));
    EACH_DEVICE (device)
        if (held_up & device_bit(device->number))
            frontier_add(&device->fence, &stream->queued);
    stream->polled = false;
    legacy_of(stream->device)->polled &= stream->non_blocking;
    if (stream->is_legacy)
        tally_default_stream(command);
    if (has_profile_file())
        find_overlaps(task);

    APPEND(tasks, task_count, task);
    *queue_end = task;
    queue_end = &task->next;
    queue_length++;
}

void set_moment(struct moment *moment)
{
    moment->task = newest_task();
    tasks[task_count - 1]->moment = moment;
}

const struct task *queued_tasks(void)
{
    return queued;
}

const struct task *oldest_queued(enum cudaGraphNodeType type)
{
    const struct task *task = queued;
    while (task && !(task->command && task->command->type == type))
        task = task->next;
    return task;
}

bool has_callback_ahead(const struct CUstream_st *stream)
{
    for (const struct task *task = oldest_queued(cudaGraphNodeTypeHost); task; task = task->next)
        if (task->command && task->command->type == cudaGraphNodeTypeHost &&
            frontier_covers(&stream->queued, mark_for(task)))
            return true;
    return false;
}

bool has_kernel_beyond(unsigned device)
{
    for (const struct task *task = queued; device_count() > 1 && task; task = task->next)
        if (task->command && task->command->type == cudaGraphNodeTypeKernel &&
            task->command->device != device)
            return true;
    return false;
}

size_t queued_count(void)
{
    return queue_length;
}

static const struct task *task_numbered(uint64_t number)
{
    size_t low = 0;
    for (size_t high = task_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (tasks[middle]->number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low < task_count && tasks[low]->number == number ? tasks[low] : NULL;
}

uint64_t number_for_child(uint64_t founder)
{
    struct task *const task = allocate_zeros(1, sizeof *task);
    *task = (struct task){.number = next_step(), .founder = founder};
    task->ended_at = task->number;
    APPEND(tasks, task_count, task);
    return task->number;
}

uint64_t newest_task(void)
{
    return task_count ? tasks[task_count - 1]->number : 0;
}

bool task_has_run(uint64_t number)
{
    const struct task *const task = task_numbered(number);
    return !task || task->ended_at;
}

/* Work is sure to come first if it was over when this was queued, or if this waits for it. */
static bool follows(const struct work *work, uint64_t earlier)
{
    const struct task *const other = task_numbered(earlier);
    if (other && other->founder)
        return follows(work, other->founder);
    if (!other || earlier == work->number)
        return earlier <= work->number;
    return (other->ended_at && other->ended_at < work->number) ||
           frontier_covers(&task_numbered(work->number)->after, mark_for(other));
}

static bool has_rivals(const struct task *task)
{
    for (const struct task *other = queued; other; other = other->next)
        if (other->overlapped == task->number || (other->command && other->stream != task->stream &&
                                                  !frontier_covers(&other->after, mark_for(task))))
            return true;
    return false;
}

static double end_of(const struct frontier *frontier)
{
    double seconds = 0;
    for (size_t i = 0; i < frontier->count; i++) {
        const struct task *const task = task_numbered(frontier->marks[i].task);
        seconds = fmax(seconds, task ? task->ended_seconds : 0);
    }
    return seconds;
}

static uint64_t newest_in(const struct frontier *frontier)
{
    uint64_t newest = 0;
    for (size_t i = 0; i < frontier->count; i++)
        newest = frontier->marks[i].task > newest ? frontier->marks[i].task : newest;
    return newest;
}

static void run_task(struct task *task)
{
    const struct command *const command = task->command;
    timeline_task_starts(fmax(task->queued_seconds, end_of(&task->after)));
    if (command && !rehearsal_skips(command)) {
        const struct work work = {command->name.text,
                                  command->where,
                                  task->number,
                                  follows,
                                  has_rivals(task),
                                  {command->device, task->peers},
                                  .overlapped = task->overlapped};
        running_command = command;
        command->run(command, &work);
        running_command = NULL;
    }
    task->ended_seconds = timeline_task_ends();
    if (task->moment && task->moment->task == task->number)
        task->moment->seconds = task->ended_seconds;
    task->ended_at = next_step();
    task->stream->progress.finished = task->number;
    command_drop(task->command);
    task->command = NULL;
    frontier_clear(&task->after);
}

/* cudaMemcpy returns while its last piece is on the link. A later upload cannot overtake that. */
static bool is_ahead_on_link(const struct task *task, const struct frontier *awaited)
{
    if (!task->command || task->command->upload != UPLOAD_UNDER_WAY)
        return false;
    for (const struct task *later = task->next; later; later = later->next)
        if (later->command && later->command->upload != NO_UPLOAD &&
            later->command->copies_on == task->command->copies_on &&
            frontier_covers(awaited, mark_for(later)))
            return true;
    return false;
}

/* A task can wait only for older ones, so the order of queueing is always a valid one. Tasks run
   only once the host waits for them, which shows a missing wait. For an estimate, older tasks run
   too: the engines must take them in that order, and not in the order of the host's waits. */
void run_until(const struct frontier *frontier)
{
    const bool runs_ahead = only_estimates && frontier;
    const uint64_t newest = runs_ahead ? newest_in(frontier) : 0;
    struct task **link = &queued;
    while (*link) {
        struct task *const task = *link;
        if (frontier && task->number > newest && !frontier_covers(frontier, mark_for(task)) &&
            !is_ahead_on_link(task, frontier)) {
            link = &task->next;
            continue;
        }
        *link = task->next;
        queue_length--;
        run_task(task);
    }
    queue_end = link;
    const bool is_idle = timeline_wait(runs_ahead ? end_of(frontier) : HUGE_VAL);
    if (is_idle && !queued && task_count > 0) {
        forget_finished_work();
        while (task_count > 0)
            free(tasks[--task_count]);
    }
}

void run_through(const struct task *task)
{
    struct frontier frontier = {0};
    frontier_add(&frontier, &task->after);
    frontier_add_mark(&frontier, mark_for(task));
    run_until(&frontier);
    frontier_clear(&frontier);
}

void run_stream(struct CUstream_st *stream)
{
    if (stream->is_legacy)
        enqueue(stream, NULL, NULL); /* which waits for the other streams */
    run_until(&stream->queued);
}

void run_everything(void)
{
    if (!running_command)
        run_until(NULL);
}

static bool may_use_memory_of(const struct task *task, unsigned device)
{
    return task->command && (task->command->copies_on | task->peers) & device_bit(device);
}

static void run_work_of(unsigned device, bool with_other_users)
{
    if (device_count() == 1) {
        run_everything();
        return;
    }
    struct frontier work = {0};
    add_work_of(&work, device_numbered(device));
    for (const struct task *task = queued; with_other_users && task; task = task->next) {
        if (may_use_memory_of(task, device)) {
            frontier_add(&work, &task->after);
            frontier_add_mark(&work, mark_for(task));
        }
    }
    run_until(&work);
    frontier_clear(&work);
}

void run_device(unsigned device)
{
    run_work_of(device, false);
}

void run_users_of(unsigned device)
{
    run_work_of(device, true);
}

cudaError_t poll_work(const struct frontier *work, bool *polled)
{
    if (!*polled && !frontier_reached(work)) {
        *polled = true;
        return cudaErrorNotReady;
    }
    run_until(work);
    return cudaSuccess;
}

/* The default stream is not ready until the streams that it waits for are. */
cudaError_t poll_stream(struct CUstream_st *stream)
{
    struct frontier work = {0};
    if (stream->is_legacy)
        add_implied_waits(&work, stream);
    frontier_add(&work, &stream->queued);
    const cudaError_t answer = poll_work(&work, &stream->polled);
    frontier_clear(&work);
    return answer;
}

HOOK(void, simulator_find_unordered, const cudaStream_t streams[], size_t count)
{
    lock();
    struct frontier awaited = {0};
    for (size_t i = 0; i < count; i++)
        add_implied_waits(&awaited, streams[i]);
    const struct task *task = queued_tasks();
    while (task && (!moves_data(task->command) || frontier_covers(&awaited, mark_for(task))))
        task = task->next;
    if (task)
        name_work(tally.unordered, task->command, task->command->where);
    frontier_clear(&awaited);
    unlock();
}
