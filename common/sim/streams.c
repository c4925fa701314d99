/* The calls for streams and events. An event is the work that its stream had when it was
   recorded, and a wait is for the event as last recorded. */
#include "sim.h"

#include <math.h>

struct CUevent_st {
    bool timed, recorded, destroyed, polled;
    struct frontier work;
    struct CUevent_st *next;
};

static struct CUevent_st *events;

static struct CUevent_st *event_named(cudaEvent_t handle)
{
    struct CUevent_st *event = events;
    while (event && event != handle)
        event = event->next;
    if (!event || event->destroyed)
        fault(call.where, "%s was given an event that %s.", call.name,
              event ? "has been destroyed" : "was never created with cudaEventCreate");
    return event;
}

/* The first answer is "not yet". Asked again, the work is done, or a polling loop would not end. */
static cudaError_t poll(const struct frontier *work, bool *polled)
{
    if (!*polled && !frontier_reached(work)) {
        *polled = true;
        return cudaErrorNotReady;
    }
    run_until(work);
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void)
{
    BEGIN_CALL();
    run_everything();
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void)
{
    BEGIN_CALL();
    run_everything();
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    BEGIN_CALL();
    *stream = stream_create(false);
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    BEGIN_CALL();
    *stream = stream_create(flags & cudaStreamNonBlocking);
    return cudaSuccess;
}

/* Its work still runs, and is not waited for. */
cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    BEGIN_CALL();
    if (!stream)
        return refuse(cudaErrorInvalidResourceHandle);
    stream_named(stream)->destroyed = true;
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    BEGIN_CALL();
    return poll(&stream_named(stream)->queued, &stream_named(stream)->polled);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    BEGIN_CALL();
    run_stream(stream);
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    BEGIN_CALL();
    (void)flags;
    enqueue(stream, (struct task){0}, &event_named(event)->work);
    return cudaSuccess;
}

static cudaError_t create_event(cudaEvent_t *handle, unsigned flags)
{
    struct CUevent_st *const event = resize(NULL, 1, sizeof *event);
    *event = (struct CUevent_st){.timed = !(flags & cudaEventDisableTiming), .next = events};
    *handle = events = event;
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    BEGIN_CALL();
    return create_event(event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    BEGIN_CALL();
    return create_event(event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    BEGIN_CALL();
    event_named(event)->destroyed = true;
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    BEGIN_CALL();
    event_named(event)->recorded = true;
    event->polled = false;
    enqueue(stream, (struct task){0}, NULL);
    event->work.count = 0;
    frontier_add(&event->work, &stream_named(stream)->queued);
    return cudaSuccess;
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    BEGIN_CALL();
    return poll(&event_named(event)->work, &event->polled);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    BEGIN_CALL();
    run_until(&event_named(event)->work);
    return cudaSuccess;
}

/* NaN, so that no figure from a simulation can be mistaken for a measurement. */
cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end)
{
    BEGIN_CALL();
    if (!event_named(start)->recorded || !event_named(end)->recorded || !start->timed ||
        !end->timed)
        return refuse(cudaErrorInvalidResourceHandle);
    if (!frontier_reached(&start->work) || !frontier_reached(&end->work))
        fault(call.where, "The time between two events is asked for before they have happened. "
                          "Call cudaEventSynchronize() on the later one first.");
    *ms = NAN;
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode)
{
    BEGIN_CALL();
    (void)stream;
    (void)mode;
    return refuse(cudaErrorNotSupported);
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define NO_GRAPHS(declaration)               \
    cudaError_t declaration                  \
    {                                        \
        unsupported(CALLER, "a CUDA graph"); \
    }

/* NOLINTBEGIN(misc-unused-parameters) */
NO_GRAPHS(cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph))
NO_GRAPHS(cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                               unsigned long long flags))
NO_GRAPHS(cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream))
NO_GRAPHS(cudaGraphExecDestroy(cudaGraphExec_t executable))
NO_GRAPHS(cudaGraphDestroy(cudaGraph_t graph))
/* NOLINTEND(misc-unused-parameters) */
