#include "lab/schedule.h"

#include "device/copy.h"
#include "device/link.h"
#include "lab/conclusions.h"
#include "lab/memory.h"
#include "lab/sampling.h"
#include "lab/table.h"
#include "lab/trial.h"
#include "lab/warnings.h"
#include "problem/parameters.h"

#include <stdio.h>
#include <stdlib.h>

/* Of the slow variants that can run here, the highest largest size that is below `size`; or 0. */
static size_t next_smaller_size(const struct run *run, const struct experiment *experiment,
                                size_t size)
{
    size_t next = 0;
    for (const struct variant *variant = run->lab->variants; variant->name; variant++)
        if (variant->largest_size < size && variant->largest_size > next &&
            (run->gpu || variant->role == ROLE_CPU) &&
            options_select(&run->options, run->lab, experiment, variant))
            next = variant->largest_size;
    return next;
}

static void plan_reduced_groups(struct run *run, const struct experiment *experiment,
                                struct gpulab_settings settings)
{
    const struct gpulab_problem *const problem = problem_of(run->lab, experiment);
    size_t size = largest_size(problem, &settings);
    while ((size = next_smaller_size(run, experiment, size))) {
        const struct gpulab_settings reduced = limit_sizes(problem, settings, size);
        if (!same_case(&reduced, &settings))
            run_plan(run, experiment, &reduced, true);
        settings = reduced;
    }
}

static void plan_further_groups(struct run *run, const struct experiment *experiment,
                                const struct gpulab_settings settings)
{
    if (experiment->also.value && !run->options.selection.given[experiment->also.parameter]) {
        struct gpulab_settings second = settings;
        second.values[experiment->also.parameter] = experiment->also.value;
        const size_t first = run->count;
        run_plan(run, experiment, &second, false);
        for (size_t i = first; i < run->count; i++)
            run->measurements[i].is_second = true;
    }
    plan_reduced_groups(run, experiment, settings);
}

/* There are none if the problem lacks the swept parameter, or the input that was given. */
static struct cases cases_for(const struct options *options, const struct selection *selection)
{
    struct cases cases = input_cases(selection);
    if (!options->sweeping || cases.count == 0)
        return cases;
    free(cases.settings);
    return options->sweep.range.parameter < parameter_count(selection->problem)
               ? sweep_cases(selection, options->sweep.range)
               : (struct cases){0};
}

void schedule_plan(struct run *run)
{
    struct options *const options = &run->options;
    for (const struct experiment *each = run->lab->experiments; each->name; each++) {
        const struct cases cases = cases_for(options, selection_for(options, run->lab, each));
        /* --check has cases of its own. */
        for (size_t i = 0; i < cases.count && (i == 0 || !options->check); i++) {
            require_grid_fits(run->lab, &cases.settings[i], "--sweep");
            run_plan(run, each, &cases.settings[i], false);
            if (!options->sweeping && !options->check)
                plan_further_groups(run, each, cases.settings[i]);
        }
        free(cases.settings);
    }
    if (run->count == 0)
        fail(STATUS_USAGE, "--experiment: it does not have that %s; see --list",
             options->selection.input_given ? "input" : "parameter to sweep");
}

static bool any_pending(struct group group)
{
    for (const struct measurement *m = group.first; m < group.end; m++)
        if (m->verdict == VERDICT_PENDING)
            return true;
    return false;
}

/* Only a sweep's points can be too large here: other runs had their size fitted beforehand. */
static void skip_if_too_large(struct run *run, struct group group, const struct fitting *fitting)
{
    char shortfall[MESSAGE_SIZE];
    if (!run->options.sweeping ||
        work_fits(fitting, group.first->problem, &group.first->settings, shortfall))
        return;
    for (struct measurement *m = group.first; m < group.end; m++)
        if (m->verdict == VERDICT_PENDING)
            run_reject(run, m, VERDICT_SKIPPED, shortfall);
}

/* Before the arrays are made, which takes seconds and may then be for nothing. */
static void skip_too_slow(struct run *run, struct group group)
{
    for (struct measurement *m = group.first; m < group.end; m++) {
        const char *const reason = m->verdict == VERDICT_PENDING ? trial_too_slow(m) : NULL;
        if (reason)
            run_reject(run, m, VERDICT_SKIPPED, reason);
    }
}

static bool will_conclude_on(const struct run *run, enum ceiling_kind ceiling)
{
    for (const struct measurement *m = run->measurements; m < run->measurements + run->count; m++)
        if (m->verdict == VERDICT_PENDING && m->variant->role != ROLE_CPU &&
            m->experiment->ceiling == ceiling)
            return !run->options.sweeping;
    return false;
}

static void report(struct run *run, struct group all)
{
    if (run->options.sweeping) {
        print_sweep_table(run, all);
    } else {
        print_table(run, all);
        warn_about_group(run, all);
    }
    if (!all.first->reduced && !all.first->is_second)
        conclude(run, all);
    fflush(stdout);
}

void schedule_measure(struct run *run)
{
    if (will_conclude_on(run, CEILING_LINK))
        run->link = link_measure();
    if (will_conclude_on(run, CEILING_DEVICE))
        run->copy_gbs = copy_measure_gbs(run->gpu);

    struct memory_users users = {.run = run};
    const struct fitting fitting = run_fitting(&users);
    struct workspace workspace = {0};
    struct stopwatch stopwatch = stopwatch_create(run->gpu);
    struct measurement *const end = run->measurements + run->count;
    struct group table = {run->measurements, run->measurements};

    while (table.end < end) {
        const struct group group = run_group_at(run, table.end);
        users.problem = group.first->problem;
        skip_if_too_large(run, group, &fitting);
        skip_too_slow(run, group);
        if (any_pending(group)) {
            if (!workspace_holds(&workspace, group.first->problem, &group.first->settings))
                workspace_prepare(&workspace, group.first->problem, &group.first->settings,
                                  !run->options.no_guards);
            measure_group(run, group, &workspace, &stopwatch);
        }
        table.end = group.end;
        if (!run->options.sweeping || group.end == end ||
            group.end->experiment != group.first->experiment) {
            report(run, table);
            table.first = table.end;
        }
    }
    stopwatch_destroy(&stopwatch);
    workspace_destroy(&workspace);
}
