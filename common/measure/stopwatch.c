#include "measure/stopwatch.h"

#include "measure/instruments.h"

/* About 50 us and 3 ms. The hold doubles whenever the host turns out to need longer. */
enum { SHORTEST_HOLD_CYCLES = 100000, LONGEST_HOLD_CYCLES = 64 * SHORTEST_HOLD_CYCLES };

struct stopwatch stopwatch_create(const struct gpu *gpu)
{
    struct stopwatch stopwatch = {.gpu = gpu, .hold_cycles = SHORTEST_HOLD_CYCLES};
    if (gpu) {
        CUDA_CHECK(cudaStreamCreate(&stopwatch.stream));
        CUDA_CHECK(cudaEventCreate(&stopwatch.start));
        CUDA_CHECK(cudaEventCreate(&stopwatch.stop));
    }
    return stopwatch;
}

void stopwatch_destroy(struct stopwatch *stopwatch)
{
    if (!stopwatch->gpu)
        return;
    CUDA_CHECK(cudaFree(stopwatch->flush_scratch));
    CUDA_CHECK(cudaEventDestroy(stopwatch->stop));
    CUDA_CHECK(cudaEventDestroy(stopwatch->start));
    CUDA_CHECK(cudaStreamDestroy(stopwatch->stream));
}

/* Twice the cache, because L2 does not evict strictly the oldest line first. */
size_t stopwatch_flush_bytes(const struct gpu *gpu)
{
    return 2 * gpu->l2_bytes;
}

static void flush(struct stopwatch *stopwatch, double written_share)
{
    const size_t bytes = stopwatch_flush_bytes(stopwatch->gpu);
    if (!stopwatch->flush_scratch) {
        CUDA_CHECK(cudaMalloc(&stopwatch->flush_scratch, bytes));
        CUDA_CHECK(cudaMemset(stopwatch->flush_scratch, 0, bytes));
    }
    CUDA_CHECK(
        instruments_flush(stopwatch->flush_scratch, bytes, written_share, stopwatch->stream));
}

/* A kernel ends with its last writes still in L2, unpaid for. So the flush writes the same share
   of its data as the kernel does, and leaves it a like amount of someone else's to pay for. */
static void flush_for(struct stopwatch *stopwatch, const struct measurement *m)
{
    flush(stopwatch, (double)m->bytes_written / (double)m->bytes_held);
}

void stopwatch_wake_gpu(struct stopwatch *stopwatch)
{
    for (const double until = now_ms() + 30; now_ms() < until;) {
        flush(stopwatch, 0);
        CUDA_CHECK(cudaStreamSynchronize(stopwatch->stream));
    }
}

static double read_events(const struct stopwatch *stopwatch)
{
    float ms = 0;
    CUDA_CHECK(cudaEventSynchronize(stopwatch->stop));
    CUDA_CHECK(cudaEventElapsedTime(&ms, stopwatch->start, stopwatch->stop));
    return (double)ms;
}

static void enqueue_between_events(const struct stopwatch *stopwatch, const struct measurement *m,
                                   int launches)
{
    CUDA_CHECK(cudaEventRecord(stopwatch->start, stopwatch->stream));
    for (int i = 0; i < launches; i++)
        m->variant->run(&m->work);
    CUDA_CHECK(cudaEventRecord(stopwatch->stop, stopwatch->stream));
}

double stopwatch_plain(struct stopwatch *stopwatch, const struct measurement *m)
{
    if (m->timer == TIMER_EVENTS) {
        enqueue_between_events(stopwatch, m, 1);
        return read_events(stopwatch);
    }
    const double start = now_ms();
    m->variant->run(&m->work);
    const double returned = now_ms();
    if (m->variant->wait)
        m->variant->wait(&m->work);
    const double done = m->variant->wait ? now_ms() : returned;

    if (m->timer == TIMER_CYCLES)
        return m->experiment->cycles(&m->work);
    return (m->timer == TIMER_TO_RETURN ? returned : done) - start;
}

static bool has_started(const struct stopwatch *stopwatch)
{
    const cudaError_t state = cudaEventQuery(stopwatch->start);
    if (state != cudaErrorNotReady)
        CUDA_CHECK(state);
    return state == cudaSuccess;
}

/* A kernel holds the stream while the host queues the work, so the GPU never waits for the host
   between the events. The hold ends by itself: one that waited for a signal would deadlock under
   any tool that makes launches synchronous. */
static double time_behind_hold(struct stopwatch *stopwatch, struct measurement *m, int launches)
{
    for (;;) {
        if (launches > 1)
            m->variant->run(&m->work); /* leaves L2 as each launch of the series will */
        else if (m->cold)
            flush_for(stopwatch, m);
        CUDA_CHECK(instruments_hold(stopwatch->hold_cycles, stopwatch->stream));
        enqueue_between_events(stopwatch, m, launches);
        const bool hold_too_short = has_started(stopwatch);
        const double ms = read_events(stopwatch) / launches;

        if (!hold_too_short || stopwatch->hold_cycles >= LONGEST_HOLD_CYCLES) {
            m->includes_launch_delay |= hold_too_short;
            return ms;
        }
        stopwatch->hold_cycles *= 2;
    }
}

double stopwatch_sample(struct stopwatch *stopwatch, struct measurement *m)
{
    if (m->timer == TIMER_EVENTS)
        return time_behind_hold(stopwatch, m, 1);
    if (m->cold) {
        flush_for(stopwatch, m);
        CUDA_CHECK(cudaStreamSynchronize(stopwatch->stream));
    }
    return stopwatch_plain(stopwatch, m);
}

double stopwatch_back_to_back(struct stopwatch *stopwatch, struct measurement *m)
{
    enum { SERIES = 3, LAUNCHES = 8 };
    double times[SERIES];
    for (size_t i = 0; i < SERIES; i++)
        times[i] = time_behind_hold(stopwatch, m, LAUNCHES);
    return summarise(times, SERIES).median;
}

double stopwatch_sm_clock_mhz(struct stopwatch *stopwatch)
{
    const long long cycles = 1000000;
    CUDA_CHECK(instruments_hold(stopwatch->hold_cycles, stopwatch->stream));
    CUDA_CHECK(cudaEventRecord(stopwatch->start, stopwatch->stream));
    CUDA_CHECK(instruments_hold(cycles, stopwatch->stream));
    CUDA_CHECK(cudaEventRecord(stopwatch->stop, stopwatch->stream));
    return (double)cycles / read_events(stopwatch) / 1e3;
}
