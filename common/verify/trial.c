#include "verify/trial.h"

#include "parameters.h"
#include "sim/simulator.h"

#include <errno.h>
#include <stdlib.h>

bool trials_screen(struct run *run)
{
    bool any = false;
    for (struct measurement *m = run->measurements; m < run->measurements + run->count; m++) {
        if (m->variant->role != ROLE_CPU && !run->gpu)
            run_reject(run, m, VERDICT_SKIPPED, run->no_gpu_reason);
        else if (m->variant->role == ROLE_GPU && !m->variant->kernel)
            run_reject(run, m, VERDICT_SKIPPED,
                       run->gpu->simulated
                           ? "the simulator has no CUB, Thrust or inline PTX."
                           : "this build lacks its kernel; the summary of ./configure says why.");
        else
            any = true;
    }
    return any;
}

static void count_bytes(const struct workspace *workspace, struct measurement *m)
{
    m->bytes_moved = problem_traffic(&workspace->problem);
    m->bytes_held = m->bytes_written = 0;
    for (size_t i = 0; i < workspace->array_count; i++) {
        const struct array *const array = &workspace->problem.arrays[i];
        if (array->use == ARRAY_NOTES)
            continue;
        m->bytes_held += array_bytes(array);
        m->bytes_written += array->use == ARRAY_INPUT ? 0 : array_bytes(array);
    }
}

/* The variant's row as it applies in this experiment. */
static struct variant as_placed(const struct measurement *m)
{
    struct variant variant = *m->variant;
    if (m->timer == TIMER_EVENTS)
        variant.output = ON_DEVICE;
    return variant;
}

/* The caller frees it. */
static char *how_to_repeat(const struct run *run, const struct measurement *m)
{
    char *const options = settings_as_options(run->lab, &m->settings);
    char *const advice =
        text_of("To see it again: %s --check --experiment %s --variant %s %s",
                program_invocation_short_name, m->experiment->name, m->variant->name, options);
    free(options);
    return advice;
}

/* The simulator reports a fault itself, and the same seed must give it the same schedule. */
static void brief_simulator(const struct run *run, const struct measurement *m)
{
    char *const advice = how_to_repeat(run, m);
    simulator_explain(advice);
    simulator_seed(m->settings.seed);
    free(advice);
}

const char *trial_begin(struct run *run, struct workspace *workspace, cudaStream_t stream,
                        struct measurement *m)
{
    run->current = m;
    m->work = (struct work){.size = m->settings.size,
                            .block = m->settings.block,
                            .own = m->settings.own,
                            .gpu = run->gpu,
                            .stream = stream,
                            .kernel = m->variant->kernel};
    count_bytes(workspace, m);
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
    m->first = stopwatch_plain(stopwatch, m);
    char fault[MESSAGE_SIZE];
    if (workspace_verify(workspace, &variant, fault))
        return true;

    char *const advice = how_to_repeat(run, m);
    char *const reason = text_of("%s. %s", fault, advice);
    run_reject(run, m, VERDICT_WRONG, reason);
    free(reason);
    free(advice);

    /* It may have damaged what the other variants are judged by. */
    workspace_prepare(workspace, run->lab, &m->settings, !run->options.no_guards);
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
