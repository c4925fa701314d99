#include "measure/schedule.h"

#include "measure/link.h"
#include "measure/sampling.h"
#include "output/conclusions.h"
#include "output/table.h"
#include "output/warnings.h"
#include "parameters.h"
#include "verify/fit.h"

#include <stdio.h>

static void plan_point(struct run *run, const struct experiment *experiment, size_t value)
{
    struct settings settings = run->options.settings;
    settings_set(&settings, run->options.sweep->parameter, value);
    require_grid_fits(&settings, "--sweep");
    run_plan(run, experiment, &settings);
}

static void plan_sweep(struct run *run, const struct experiment *experiment)
{
    const struct sweep *const sweep = run->options.sweep;
    const size_t last = run->options.given[sweep->parameter]
                            ? settings_get(&run->options.settings, sweep->parameter)
                            : sweep->to;
    for (size_t value = sweep->from; value < last; value *= 2) {
        plan_point(run, experiment, value);
        if (sweep->half_steps && value > sweep->from && value + value / 2 < last)
            plan_point(run, experiment, value + value / 2);
    }
    plan_point(run, experiment, last);
}

void schedule_plan(struct run *run)
{
    for (const struct experiment *each = run->lab->experiments; each->name; each++) {
        if (run->options.sweep)
            plan_sweep(run, each);
        else
            run_plan(run, each, &run->options.settings);
    }
}

static bool any_pending(struct group group)
{
    for (const struct measurement *m = group.first; m < group.end; m++)
        if (m->verdict == VERDICT_PENDING)
            return true;
    return false;
}

/* Only a sweep's points can be too large here: other runs had their size fitted beforehand. */
static void skip_if_too_large(struct run *run, struct group group, struct room room)
{
    char shortfall[MESSAGE_SIZE];
    if (!run->options.sweep || work_fits(run, &group.first->settings, room, shortfall))
        return;
    for (struct measurement *m = group.first; m < group.end; m++)
        if (m->verdict == VERDICT_PENDING)
            run_reject(run, m, VERDICT_SKIPPED, shortfall);
}

static bool wants_link(const struct run *run)
{
    for (const struct measurement *m = run->measurements; m < run->measurements + run->count; m++)
        if (m->verdict == VERDICT_PENDING && m->variant->role != ROLE_CPU &&
            m->experiment->ceiling == CEILING_LINK)
            return !run->options.sweep;
    return false;
}

static void report_experiment(struct run *run, struct group all)
{
    if (run->options.sweep) {
        print_sweep_table(run, all);
    } else {
        print_table(run, all);
        warn_about_group(run, all);
    }
    conclude(run, all);
    fflush(stdout);
}

void schedule_measure(struct run *run)
{
    if (wants_link(run))
        run->link = link_measure();

    const struct room room = room_available(run->gpu);
    struct workspace workspace = {0};
    struct stopwatch stopwatch = stopwatch_create(run->gpu);
    struct measurement *const end = run->measurements + run->count;
    struct group experiment = {run->measurements, run->measurements};

    while (experiment.end < end) {
        const struct group group = run_group_at(run, experiment.end);
        skip_if_too_large(run, group, room);
        if (any_pending(group)) {
            if (run->options.sweep || workspace.array_count == 0)
                workspace_prepare(&workspace, run->lab, &group.first->settings,
                                  !run->options.no_guards);
            measure_group(run, group, &workspace, &stopwatch);
        }
        experiment.end = group.end;
        if (group.end == end || group.end->experiment != group.first->experiment) {
            report_experiment(run, experiment);
            experiment.first = experiment.end;
        }
    }
    stopwatch_destroy(&stopwatch);
    workspace_destroy(&workspace);
}
