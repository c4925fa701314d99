/* The order of work. A task runs as late as CUDA allows: when the host waits for it, or for
   something that must come after it. So a program that forgets to wait never gets lucky. */
#ifndef GPULAB_SIM_QUEUE_H
#define GPULAB_SIM_QUEUE_H

#include "command.h"
#include "stream.h"

/* A place on the timeline, which is known once a task has run. */
struct moment {
    uint64_t task;
    double seconds;
};

struct task {
    struct command *command; /* NULL if it only waits, or has run */
    struct CUstream_st *stream;
    uint64_t number, ended_at; /* on the clock of next_step(); the second is 0 until then */
    struct frontier after;     /* all that it waits for, however indirectly */
    struct task *next;
    double queued_seconds, ended_seconds; /* on the timeline */
    struct moment *moment;                /* that it sets */
    uint64_t founder;    /* if it only stands for what that task's kernel launched; else 0 */
    uint64_t overlapped; /* as in its work */
    device_set peers;    /* that its device could reach when it was queued */
    bool overlaps;       /* for the profile: a copy the other way may run beside it */
};

/* NULL unless a task is running. Any thread may look. */
extern const struct command *_Atomic running_command;

uint64_t next_step(void);

struct CUstream_st *stream_create(unsigned device, bool non_blocking);
bool is_stream(uintptr_t handle);
void destroy_all_streams(unsigned device);

/* A fault unless the handle is that of a stream that lives. */
struct CUstream_st *stream_named(cudaStream_t handle);

/* Takes over the command. Either of the last two may be NULL. */
void enqueue(struct CUstream_st *stream, struct command *command,
             const struct frontier *also_after);

/* For work that a kernel has launched. All other tasks take it for a part of `founder`. */
uint64_t number_for_child(uint64_t founder);

/* Makes it the end of the task that was queued last. It must stay in memory. */
void set_moment(struct moment *moment);

/* The oldest task that has not run, from which `next` leads to the others. */
const struct task *queued_tasks(void);
const struct task *oldest_queued(enum cudaGraphNodeType type);
bool has_callback_ahead(const struct CUstream_st *stream);
bool has_kernel_beyond(unsigned device); /* queued on another */
size_t queued_count(void);
uint64_t newest_task(void);
bool task_has_run(uint64_t number);

void run_until(const struct frontier *frontier);
void run_through(const struct task *task);
void run_stream(struct CUstream_st *stream);
void run_everything(void);

/* The work in a device's streams. The second adds any other work that may use its memory. */
void run_device(unsigned device);
void run_users_of(unsigned device);

/* The first answer is "not yet". Asked again, the work is done, or a polling loop would not end. */
cudaError_t poll_work(const struct frontier *work, bool *polled);
cudaError_t poll_stream(struct CUstream_st *stream);

#endif
