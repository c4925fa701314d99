#include "verify/check.h"

#include "parameters.h"
#include "verify/trial.h"

/* Each parameter steps through its own list. Lists of 15, 5, 3 and 2 values have met in every
   combination of coprime lengths by then. */
enum { CASES = 30 };

/* A variant that keeps state from one run to the next may be right only the first time. */
enum { RUNS_PER_CASE = 2 };

static struct settings awkward_settings(const struct run *run, size_t n)
{
    struct settings settings = run->options.settings;
    if (run->options.given[PARAMETER_SIZE])
        return settings;
    for (enum parameter_id id = 0; id < PARAMETER_COUNT && run->lab->parameters[id].name; id++)
        if (!run->options.given[id])
            settings_set(&settings, id, parameter_awkward(&run->lab->parameters[id], n));
    settings.seed = (settings.seed + n) & UINT32_MAX;
    return settings;
}

static void check_case(struct run *run, struct workspace *workspace, struct stopwatch *stopwatch,
                       struct measurement *m)
{
    const char *const obstacle = trial_begin(run, workspace, stopwatch->stream, m);
    if (obstacle) {
        if (m->runs_checked == 0)
            run_reject(run, m, VERDICT_SKIPPED, obstacle);
        return;
    }
    for (int i = 0; i < RUNS_PER_CASE && trial_verify(run, workspace, stopwatch, m); i++)
        m->runs_checked++;
    trial_end(run, m);
}

void check_all(struct run *run)
{
    struct measurement *const end = run->measurements + run->count;
    struct workspace workspace = {0};
    struct stopwatch stopwatch = stopwatch_create(run->gpu);

    const size_t cases = run->options.given[PARAMETER_SIZE] ? 1 : CASES;
    for (size_t n = 0; n < cases; n++) {
        const struct settings settings = awkward_settings(run, n);
        run->current = NULL;
        workspace_prepare(&workspace, run->lab, &settings, !run->options.no_guards);
        for (struct measurement *m = run->measurements; m < end; m++) {
            if (m->verdict == VERDICT_PENDING) {
                m->settings = settings;
                check_case(run, &workspace, &stopwatch, m);
            }
        }
    }
    run->current = NULL;
    stopwatch_destroy(&stopwatch);
    workspace_destroy(&workspace);
    for (struct measurement *m = run->measurements; m < end; m++)
        if (m->verdict == VERDICT_PENDING)
            m->verdict = VERDICT_OK;
}
