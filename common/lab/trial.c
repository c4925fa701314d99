#include "lab/trial.h"

#include "base/text.h"
#include "device/simulator.h"
#include "lab/timing.h"
#include "problem/parameters.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *why_not_built(const struct run *run, const struct variant *variant)
{
    if (!run->gpu->simulated)
        return "this build lacks its kernel; the summary of ./configure says why.";
    if (variant->calls_cublas)
        return "it calls cuBLAS, for which the simulator needs OpenBLAS and FFTW, and with nvcc "
               "the toolkit's header.";
    return "this build's simulator lacks its CUB or Thrust, which need the CUDA toolkit, not a "
           "GPU.";
}

/* The simulator has none of any one GPU's own instructions. */
static const char *why_other_card(const struct gpu *gpu, const struct variant *variant)
{
    static char reason[MESSAGE_SIZE];
    const int wanted = variant->only_capability;
    if (!wanted || (gpu && 10 * gpu->major + gpu->minor == wanted))
        return NULL;
    snprintf(reason, sizeof reason,
             "it uses instructions that only a GPU of compute capability %d.%d has.%s", wanted / 10,
             wanted % 10, gpu && gpu->simulated ? " The simulator runs them if it has nvcc." : "");
    return reason;
}

bool trials_screen(struct run *run)
{
    bool any = false;
    for (struct measurement *m = run->measurements; m < run->measurements + run->count; m++) {
        const char *const other_card = why_other_card(run->gpu, m->variant);
        if (m->variant->role != ROLE_CPU && !run->gpu)
            run_reject(run, m, VERDICT_SKIPPED, run->no_gpu_reason);
        else if (other_card)
            run_reject(run, m, VERDICT_SKIPPED, other_card);
        else if (m->variant->role == ROLE_GPU && !m->variant->kernel && !m->variant->named_kernel)
            run_reject(run, m, VERDICT_SKIPPED, why_not_built(run, m->variant));
        else
            any = true;
    }
    return any;
}

struct variant as_placed(const struct measurement *m)
{
    struct variant variant = *m->variant;
    if (m->timer == TIMER_EVENTS)
        variant.output = ON_DEVICE;
    return variant;
}

/* The caller frees it. */
static char *repeat_options(const struct run *run, const struct measurement *m)
{
    char *const settings = settings_as_options(m->problem, &m->settings);
    char *options = text_of("--check --experiment %s --variant %s %s", m->experiment->name,
                            m->variant->name, settings);
    if (run->options.device)
        text_append(&options, " ", "--device %d", run->options.device);
    free(settings);
    return options;
}

char *repeat_advice(const char *options)
{
    char *const program = shell_word(program_invocation_name);
    char *const advice = text_of("To see it again: %s %s", program, options);
    free(program);
    return advice;
}

/* The simulator reports a fault itself, and the same seed must give it the same schedule. */
static void brief_simulator(const struct run *run, const struct measurement *m)
{
    char *const options = repeat_options(run, m);
    char *const advice = repeat_advice(options);
    simulator_explain(advice);
    simulator_seed(m->settings.seed);
    free(options);
    free(advice);
}

const char *trial_too_slow(const struct measurement *m)
{
    static char reason[MESSAGE_SIZE];
    if (!too_large_for(m->problem, m->variant, &m->settings))
        return NULL;
    snprintf(reason, sizeof reason, "it is too slow for a size above %zu.",
             m->variant->largest_size);
    return reason;
}

const char *trial_begin(struct run *run, struct workspace *workspace, cudaStream_t stream,
                        struct measurement *m)
{
    const char *const reason = trial_too_slow(m);
    if (reason)
        return reason;
    run->current = m;
    const size_t arrays = workspace->instance.task.array_count;
    free(m->work.host);
    free(m->work.device);
    m->work = (struct work){.parameters = m->settings.values,
                            .task = &workspace->instance.task,
                            .size = value_named(run->lab, &m->settings, "size"),
                            .block = (unsigned)value_named(run->lab, &m->settings, "block"),
                            .host = allocate(arrays, sizeof(void *)),
                            .device = allocate(arrays, sizeof(void *)),
                            .gpu = run->gpu,
                            .stream = stream,
                            .kernel = m->variant->kernel,
                            .is_timed = !run->options.check,
                            .route = m->known_route};
    if (is_simulation())
        brief_simulator(run, m);
    const struct variant variant = as_placed(m);
    if (!workspace_lend(workspace, &variant, &m->work))
        return pinned_memory_refused;
    return m->variant->setup ? m->variant->setup(&m->work) : NULL;
}

bool trial_verify(struct run *run, struct workspace *workspace, struct stopwatch *stopwatch,
                  struct measurement *m)
{
    run->current = m;
    const struct variant variant = as_placed(m);
    workspace_reset(workspace, &variant);
    m->first = time_plain(stopwatch, m);
    char fault[MESSAGE_SIZE];
    if (workspace_verify(workspace, &variant, fault)) {
        m->error = workspace_error(workspace, &variant);
        return true;
    }

    m->repeat_options = repeat_options(run, m);
    run_reject(run, m, VERDICT_WRONG, fault);

    /* It may have damaged what the other variants are judged by. */
    workspace_prepare(workspace, m->problem, &m->settings, !run->options.no_guards);
    return false;
}

void trial_end(struct run *run, struct measurement *m)
{
    run->current = m;
    if (m->variant->teardown)
        m->variant->teardown(&m->work);
    if (is_simulation())
        simulator_explain("");
    run->current = NULL;
}
