#include "verify/check.h"

#include "parameters.h"
#include "verify/trial.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Each parameter steps through its own list. Lists of 15, 5, 3 and 2 values have met in every
   combination of coprime lengths by then. */
enum { CASES = 30 };

/* The simulator is slow, so it goes once through the sizes, and the last is only just long enough
   for every pipeline to have several chunks. */
enum { SIMULATED_CASES = 15, SIMULATED_SIZE_LIMIT = 1050011 };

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
    if (is_simulation())
        settings.size = smaller(settings.size, SIMULATED_SIZE_LIMIT);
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

    /* A trace makes CUDA calls of its own, so it is made once, though nobody will see it. */
    if (m->variant->trace && m->verdict == VERDICT_PENDING && !m->trace.count)
        m->variant->trace(&m->work, &m->trace);
    trial_end(run, m);
}

static bool original_ran(const struct run *run)
{
    for (const struct measurement *m = run->measurements; m < run->measurements + run->count; m++)
        if (m->runs_checked > 0 && strcmp(m->variant->name, "original") == 0)
            return true;
    return false;
}

/* The sample verifies itself. What it prints is times, so that is thrown away. */
static void check_sample(struct run *run)
{
    const struct options *const options = &run->options;
    if (!run->lab->sample || options->experiments || options->variants || !original_ran(run))
        return;
    enum { MIDDLING_CASE = 11 };
    const struct settings settings = awkward_settings(run, MIDDLING_CASE);
    fflush(stdout);
    const int output = dup(STDOUT_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY);
    if (output < 0 || nowhere < 0 || dup2(nowhere, STDOUT_FILENO) < 0)
        fail(STATUS_SYSTEM, "cannot set the output aside: %s", strerror(errno));
    run->lab->sample(&settings, run->gpu);
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(nowhere);
    close(output);
}

void check_all(struct run *run)
{
    struct measurement *const end = run->measurements + run->count;
    struct workspace workspace = {0};
    struct stopwatch stopwatch = stopwatch_create(run->gpu);

    const size_t cases = run->options.given[PARAMETER_SIZE] ? 1
                         : is_simulation()                  ? SIMULATED_CASES
                                                            : CASES;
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
    check_sample(run);
    for (struct measurement *m = run->measurements; m < end; m++)
        if (m->verdict == VERDICT_PENDING)
            m->verdict = VERDICT_OK;
}
