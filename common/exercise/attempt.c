/* Runs an answer in the labs' harness. It is trusted less than a lab's variant: every timed run
   has inputs of its own and is verified, so there is nothing to gain by remembering or skipping. */
#include "exercise/checker.h"

#include "measure/instruments.h"
#include "output/warnings.h"
#include "sim/simulator.h"
#include "verify/fit.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { SAMPLES = 9 };

static char how_to_repeat[128];

_Static_assert((int)EXERCISE_ARRAYS <= (int)MAX_ARRAYS, "the harness must hold them all");

static struct problem problem(const struct settings *settings)
{
    static const enum array_use uses[] = {ARRAY_INPUT, ARRAY_OUTPUT, ARRAY_UPDATED, ARRAY_NOTES};
    static const enum element_type types[] = {ELEMENT_FLOAT, ELEMENT_DOUBLE, ELEMENT_UINT32,
                                              ELEMENT_BYTE};
    struct exercise_array arrays[EXERCISE_ARRAYS] = {{0}};
    gpulab_exercise.describe(settings->size, arrays);
    struct problem described = {0};
    for (size_t i = 0; i < EXERCISE_ARRAYS; i++)
        described.arrays[i] =
            (struct array){arrays[i].name, uses[arrays[i].use], types[arrays[i].type],
                           arrays[i].count, arrays[i].tolerance};
    return described;
}

static void shape_inputs(const struct settings *settings, void *const arrays[])
{
    if (gpulab_exercise.shape_inputs)
        gpulab_exercise.shape_inputs(settings->size, arrays);
}

static void reference(const struct settings *settings, void *const arrays[])
{
    gpulab_exercise.reference(settings->size, arrays);
}

static const struct experiment experiments[] = {{.name = "exercise"}, {0}};
static const struct variant on_device[] = {{"answer", 1, "", DEVICE_TO_DEVICE}, {0}};
static const struct variant on_host[] = {{"answer", 1, "", PINNED_TO_PINNED}, {0}};

static struct lab as_lab(void)
{
    return (struct lab){.experiments = experiments,
                        .variants =
                            gpulab_exercise.kind == EXERCISE_ROUND_TRIP ? on_host : on_device,
                        .problem = problem,
                        .shape_inputs = shape_inputs,
                        .reference = reference};
}

size_t attempt_fit(const struct gpu *gpu, size_t given)
{
    const struct lab lab = as_lab();
    struct run run = {.lab = &lab, .gpu = gpu};
    run.options.settings.size = given ? given : gpulab_exercise.timed_size;
    run.options.given[PARAMETER_SIZE] = given;
    fit_size(&run, "--size");
    print_warnings(&run, 0);
    const size_t size = run.options.settings.size;
    run_free(&run);
    return size;
}

struct attempt attempt_begin(const struct gpu *gpu, bool guards)
{
    struct attempt attempt = {.gpu = gpu, .guards = guards, .stopwatch = stopwatch_create(gpu)};
    for (size_t i = 0; i < EXERCISE_STREAMS; i++)
        CUDA_CHECK(cudaStreamCreate(&attempt.call.streams[i]));
    return attempt;
}

static void announce(const struct settings *settings)
{
    snprintf(how_to_repeat, sizeof how_to_repeat,
             "To see it again: make try%s ARGS='--check --size %zu --seed %" PRIu64 "'",
             is_simulation() ? " SIM=1" : "", settings->size, settings->seed);
    if (is_simulation()) {
        simulator_seed(settings->seed);
        simulator_explain(how_to_repeat);
    }
}

static void prepare(struct attempt *attempt, size_t size, uint64_t seed)
{
    const struct lab lab = as_lab();
    attempt->settings = (struct settings){.size = size, .seed = seed & UINT32_MAX};
    announce(&attempt->settings);
    workspace_prepare(&attempt->workspace, &lab, &attempt->settings, attempt->guards);
    struct work work = {0};
    if (!workspace_lend(&attempt->workspace, lab.variants, &work))
        fail(STATUS_SYSTEM, "%s", pinned_memory_refused);
    attempt->call.size = size;
    for (size_t i = 0; i < EXERCISE_ARRAYS; i++) {
        attempt->call.device[i] = work.device[i];
        attempt->call.host[i] = work.host[i];
    }
    workspace_reset(&attempt->workspace, lab.variants);
}

void exercise_check(cudaError_t error, const char *call, const char *file, int line)
{
    if (error == cudaSuccess)
        return;
    const char *const name = basename(file);
    fail(STATUS_WRONG, "%s: %s failed with %s (%s).\n%s",
         line ? text_of("%s:%d", name, line) : name, call, cudaGetErrorName(error),
         cudaGetErrorString(error), how_to_repeat);
}

static void run_answer(const struct attempt *attempt)
{
    gpulab_exercise.run(&attempt->call);
    exercise_check(cudaGetLastError(), "a launch or a call", "exercise.cu", 0);
}

static void wait_for_answer(void)
{
    exercise_check(cudaDeviceSynchronize(), "a kernel", "exercise.cu", 0);
}

static void verify(struct attempt *attempt)
{
    if (gpulab_exercise.kind != EXERCISE_ROUND_TRIP) /* there, waiting is the answer's job */
        wait_for_answer();
    char fault[MESSAGE_SIZE];
    if (!workspace_verify(&attempt->workspace, as_lab().variants, fault))
        fail(STATUS_WRONG, "wrong result at size %zu: %s.\n%s", attempt->settings.size, fault,
             how_to_repeat);
}

static bool has_happened(cudaEvent_t event)
{
    const cudaError_t state = cudaEventQuery(event);
    if (state != cudaErrorNotReady)
        CUDA_CHECK(state);
    return state == cudaSuccess;
}

/* A kernel keeps the stream busy. If that has ended when the answer returns, the answer waited for
   it, or the host was held up; so it gets further chances, behind ever longer kernels. */
static void check_not_blocking(struct attempt *attempt)
{
    cudaStream_t stream = attempt->call.streams[0];
    cudaEvent_t before = attempt->stopwatch.start;
    cudaEvent_t after = attempt->stopwatch.stop;
    for (long long cycles = 10000000; cycles <= 1000000000; cycles *= 10) {
        workspace_reset(&attempt->workspace, as_lab().variants);
        CUDA_CHECK(instruments_hold(is_simulation() ? 0 : cycles, stream));
        CUDA_CHECK(cudaEventRecord(before, stream));
        CUDA_CHECK(cudaEventRecord(after, stream));
        if (has_happened(before))
            return; /* every launch blocks, as under a sanitizer */
        run_answer(attempt);
        const bool waited = has_happened(after);
        verify(attempt);
        if (!waited)
            return;
    }
    fail(STATUS_WRONG,
         "the result is right, but the caller had to wait for the GPU. cudaMemcpy, cudaFree and "
         "every ...Synchronize call block; queue all the work on the stream instead.\n%s",
         how_to_repeat);
}

void attempt_check(struct attempt *attempt, size_t size, uint64_t seed)
{
    prepare(attempt, size, seed);
    run_answer(attempt);
    verify(attempt);

    /* Not on the first run: loading a kernel may itself wait for the GPU. */
    if (gpulab_exercise.kind == EXERCISE_NON_BLOCKING && size <= 1000)
        check_not_blocking(attempt);
}

static double copies_ms(const struct attempt *attempt)
{
    const struct exercise_call *const call = &attempt->call;
    const double start = now_ms();
    for (size_t i = 0; i < attempt->workspace.array_count; i++) {
        const struct array *const array = &attempt->workspace.problem.arrays[i];
        if (array->use == ARRAY_INPUT || array->use == ARRAY_UPDATED)
            CUDA_CHECK(cudaMemcpyAsync(call->device[i], call->host[i], array_bytes(array),
                                       cudaMemcpyHostToDevice, call->streams[0]));
        if (array->use == ARRAY_OUTPUT || array->use == ARRAY_UPDATED)
            CUDA_CHECK(cudaMemcpyAsync(call->host[i], call->device[i], array_bytes(array),
                                       cudaMemcpyDeviceToHost, call->streams[1]));
    }
    CUDA_CHECK(cudaDeviceSynchronize());
    return now_ms() - start;
}

/* On the host's clock, until the whole device is idle: events would miss work on another stream.
   Cycles are of a second run, as the first brings the data and the code into the caches. */
static double sample(struct attempt *attempt)
{
    stopwatch_wake_gpu(&attempt->stopwatch); /* which also empties L2 */
    if (gpulab_exercise.kind == EXERCISE_CYCLES) {
        run_answer(attempt);
        workspace_reset(&attempt->workspace, as_lab().variants);
    }
    const double start = now_ms();
    run_answer(attempt);
    wait_for_answer();
    const double ms = now_ms() - start;
    verify(attempt);
    return gpulab_exercise.kind == EXERCISE_CYCLES ? gpulab_exercise.cycles(&attempt->call) : ms;
}

static double least_possible(const struct attempt *attempt, size_t bytes)
{
    if (gpulab_exercise.kind == EXERCISE_CYCLES)
        return gpulab_exercise.fewest_cycles ? gpulab_exercise.fewest_cycles(&attempt->call) : 0;
    if (gpulab_exercise.kind == EXERCISE_ROUND_TRIP)
        return copies_ms(attempt);
    const double peak = attempt->gpu->memory_peak_gbs;
    return peak > 0 ? (double)bytes / peak / 1e6 : 0;
}

struct speed attempt_time(struct attempt *attempt, size_t size, uint64_t seed)
{
    double samples[SAMPLES];
    double floors[SAMPLES];
    size_t bytes = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        prepare(attempt, size, seed + i);
        samples[i] = sample(attempt);
        bytes = problem_traffic(&attempt->workspace.problem);
        floors[i] = least_possible(attempt, bytes);
    }
    const struct statistics statistics = summarise(samples, SAMPLES);
    return (struct speed){size, statistics, (double)bytes / statistics.median / 1e6,
                          summarise(floors, SAMPLES).median / statistics.median};
}
