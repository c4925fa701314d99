#include "lab/once.h"

#include "device/simulator.h"
#include "lab/trial.h"

#include <stdio.h>

bool is_profiled(void)
{
    return simulator_is_profiling && simulator_is_profiling();
}

/* Filling the arrays is slow, so a variant takes them as the one before has left them, if they are
   in the same place. Returns NULL, or why it is skipped. */
static const char *run_once(struct run *run, struct workspace *workspace, cudaStream_t stream,
                            struct measurement *m, struct variant *last)
{
    if (m->verdict != VERDICT_PENDING)
        return m->reason;
    if (!workspace_holds(workspace, m->problem, &m->settings)) {
        workspace_draw(workspace, m->problem, &m->settings, false);
        last->name = NULL;
    }
    const char *const obstacle = trial_begin(run, workspace, stream, m);
    if (obstacle)
        return obstacle;
    const struct variant variant = as_placed(m);
    if (!last->name || last->input != variant.input || last->output != variant.output)
        workspace_reset(workspace, &variant);
    *last = variant;

    simulator_label(variant.name);
    variant.run(&m->work);
    if (variant.wait)
        variant.wait(&m->work);
    CUDA_CHECK(cudaDeviceSynchronize());
    simulator_label("");
    trial_end(run, m);
    return NULL;
}

void run_each_once(struct run *run)
{
    const struct measurement *const first = run->measurements;
    struct workspace workspace = {0};
    struct variant last = {0};
    bool any_ran = false;
    cudaStream_t stream = NULL;
    CUDA_CHECK(cudaStreamCreate(&stream));
    for (struct measurement *m = run->measurements; m < run->measurements + run->count; m++) {
        if (m->variant->role != ROLE_GPU ||
            (!run->options.experiments && m->experiment != first->experiment))
            continue;
        const char *const obstacle = run_once(run, &workspace, stream, m, &last);
        if (obstacle)
            printf("%s is skipped: %s\n", m->variant->name, obstacle);
        any_ran |= !obstacle;
    }
    CUDA_CHECK(cudaStreamDestroy(stream));
    workspace_destroy(&workspace);
    if (!any_ran)
        fail(STATUS_USAGE, "no variant ran on the GPU, so there is nothing to profile");
}
