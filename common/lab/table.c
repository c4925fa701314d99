#include "lab/table.h"

#include "base/text.h"
#include "lab/timeline.h"
#include "lab/trial.h"
#include "problem/parameters.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct label duration_label(const struct measurement *m, double value)
{
    return m->timer == TIMER_CYCLES ? figure_label(value) : time_label(value);
}

static const char *verdict_word(const struct measurement *m)
{
    return m->verdict == VERDICT_WRONG ? "WRONG" : m->verdict == VERDICT_OK ? "ok" : "skipped";
}

static bool has_rate(const struct measurement *m)
{
    return m->experiment->timer != TIMER_CYCLES && m->experiment->timer != TIMER_TO_RETURN;
}

static bool has_flops(const struct measurement *m)
{
    return has_rate(m) && m->cost.operations > 0;
}

static int name_width(struct group group)
{
    size_t width = strlen("variant");
    for (const struct measurement *m = group.first; m < group.end; m++)
        if (strlen(m->variant->name) > width)
            width = strlen(m->variant->name);
    return (int)width;
}

static void print_heading(const struct experiment *experiment)
{
    printf("\n%s: %s\n", experiment->name, experiment->title);
}

/* Says how a table's case differs from the one that the run began by naming. */
static void print_case(struct group group)
{
    const struct gpulab_problem *const problem = group.first->problem;
    if (input_count(problem) > 1)
        printf("  With --input %s.\n", distribution_name(group.first->settings.input));
    if (group.first->is_second)
        printf("  With --%s %zu.\n",
               problem->parameters[group.first->experiment->also.parameter].name,
               group.first->experiment->also.value);
    if (!group.first->reduced)
        return;
    const struct variant *slowest = NULL;
    for (const struct measurement *m = group.first; m < group.end; m++)
        if (m->variant->largest_size &&
            (!slowest || m->variant->largest_size < slowest->largest_size))
            slowest = m->variant;
    char *const sizes = sizes_as_options(problem, &group.first->settings);
    printf("  At %s, the largest size for %s.\n", sizes,
           slowest ? slowest->name : "a slow variant");
    free(sizes);
}

/* Each reason once, after the variants that share it. A missing GPU was explained at the start. */
static void print_reasons(const struct run *run, struct group group)
{
    for (const struct measurement *m = group.first; m < group.end; m++) {
        if (!m->reason || strcmp(m->reason, run->no_gpu_reason) == 0)
            continue;
        char *names = NULL;
        bool said_before = false;
        for (const struct measurement *other = group.first; other < group.end; other++) {
            if (!other->reason || strcmp(other->reason, m->reason) != 0)
                continue;
            said_before |= other < m;
            if (!names || !strstr(names, other->variant->name))
                text_append(&names, ", ", "%s", other->variant->name);
        }
        if (m->verdict == VERDICT_WRONG) {
            char *const advice = repeat_advice(m->repeat_options);
            complain("%s: wrong result: %s. %s", m->variant->name, m->reason, advice);
            free(advice);
        } else if (!said_before) {
            text_append(&names, ": ", "%s", m->reason);
            print_paragraph("  Skipped ", names);
        }
        free(names);
    }
}

/* The same case in the experiment that stands beside this one; empty if there is none. */
static struct group group_beside(const struct run *run, const struct measurement *m)
{
    const char *const experiment = m->experiment->beside;
    struct group group = run_group_at(run, run->measurements);
    while (group.first < group.end &&
           (!experiment || strcmp(group.first->experiment->name, experiment) != 0 ||
            !same_case(&group.first->settings, &m->settings)))
        group = run_group_at(run, group.end);
    return group;
}

static bool has_errors(struct group group)
{
    for (const struct measurement *m = group.first; m < group.end; m++)
        if (m->error > 0)
            return true;
    return false;
}

static void print_remarks(const struct measurement *m)
{
    const char *const name = m->variant->name;
    if (m->work.choice)
        printf("  %s chose %s.\n", name, m->work.choice);
    if (m->work.extra_bytes)
        printf("  %s needs %s of memory beyond the arrays.\n", name,
               bytes_label((double)m->work.extra_bytes).text);
    if (has_flops(m) && m->loaded_clock_mhz > 0)
        printf("  Run without a pause, %s draws %.0f W at %.0f MHz.\n", name, m->watts,
               m->loaded_clock_mhz);
}

static void print_figures(const struct measurement *m, const struct measurement *baseline,
                          struct group beside)
{
    const struct statistics *const figures = &m->statistics;
    printf(" %9s %6.1f%% %9s .. %-9s %9s", duration_label(m, figures->median).text,
           100 * figures->spread, duration_label(m, figures->low).text,
           duration_label(m, figures->high).text, duration_label(m, m->first).text);
    if (has_rate(m))
        printf(" %7s", figure_label(measurement_gbs(m)).text);
    if (has_flops(m))
        printf(" %8s", figure_label(measurement_gflops(m)).text);
    if (measurement_share(m) > 0)
        printf(" %7.1f%%", 100 * measurement_share(m));
    else if (m->experiment->ceiling != CEILING_NONE)
        printf(" %8s", "-");
    if (beside.first < beside.end) {
        const struct measurement *const twin = group_find(beside, m->variant->name);
        printf(" %16s", twin ? duration_label(twin, twin->statistics.median).text : "-");
    }
    if (baseline)
        printf(" %11sx", figure_label(baseline->statistics.median / figures->median).text);
}

void print_table(const struct run *run, struct group group)
{
    const struct experiment *const experiment = group.first->experiment;
    const struct group beside = group_beside(run, group.first);
    const struct measurement *baseline = group_find(group, "original");
    if (!baseline)
        baseline = group_find(group, "cub");
    if (!baseline)
        baseline = group_find(group, "cublas");
    const int width = name_width(group);
    const bool shows_errors = has_errors(group);

    print_heading(experiment);
    print_case(group);
    printf("  %-*s %9s %7s %17s%5s %9s", width, "variant",
           experiment->timer == TIMER_CYCLES ? "cycles" : "time", "spread", "95% interval", "",
           "first run");
    if (has_rate(group.first))
        printf(" %7s", "GB/s");
    if (has_flops(group.first))
        printf(" %8s", rate_unit(group.first->cost.precision));
    if (experiment->ceiling != CEILING_NONE)
        printf(" %8s", "ceiling");
    if (beside.first < beside.end)
        printf(" %16s", "time to result");
    if (baseline)
        printf(" %*s%s", 12 - (int)strlen(baseline->variant->name), "vs ", baseline->variant->name);
    if (shows_errors)
        printf(" %8s", "error");
    putchar('\n');

    for (const struct measurement *m = group.first; m < group.end; m++) {
        printf("  %-*s", width, m->variant->name);
        if (m->verdict == VERDICT_OK)
            print_figures(m, baseline, beside);
        else
            printf(" %9s", verdict_word(m));
        if (m->verdict == VERDICT_OK && shows_errors)
            printf(" %8.1e", m->error);
        putchar('\n');
    }
    print_reasons(run, group);

    for (const struct measurement *m = group.first; m < group.end; m++)
        if (m->verdict == VERDICT_OK)
            print_remarks(m);
    for (const struct measurement *m = group.first; m < group.end; m++)
        if (m->verdict == VERDICT_OK && m->trace.count && experiment->trace_chart == TRACE_TIMELINE)
            print_timeline(m->variant->name, &m->trace);
}

static void print_sweep_row(const struct run *run, struct group point)
{
    const size_t value = point.first->settings.values[run->options.sweep.range.parameter];
    printf("  %10s", parameter_label(run_swept(run), value).text);
    const struct measurement *on_device = NULL;
    double occupancy = 0;
    for (const struct measurement *m = point.first; m < point.end; m++) {
        const bool ok = m->verdict == VERDICT_OK;
        printf("  %11s", ok ? duration_label(m, m->statistics.median).text : verdict_word(m));
        if (has_rate(m))
            printf(" %*s", has_flops(m) ? 7 : 6, ok ? figure_label(measurement_rate(m)).text : "-");
        if (ok && m->variant->input == ON_DEVICE)
            on_device = m;
        if (ok && occupancy == 0)
            occupancy = m->occupancy;
    }
    if (strcmp(run_swept(run)->name, "block") == 0 && occupancy > 0)
        printf("  occupancy %.0f%%", 100 * occupancy);
    if (on_device && has_rate(on_device) && on_device->cost.footprint <= run->gpu->l2_bytes)
        printf("  fits in L2");
    putchar('\n');
}

void print_sweep_table(const struct run *run, struct group curve)
{
    const struct group first = run_group_at(run, curve.first);
    print_heading(curve.first->experiment);
    print_case(first);
    for (size_t i = 0; i < parameter_count(first.first->problem); i++)
        if (follows_sweep(&run->options.selection, run->options.sweep.range, i))
            printf("  With %s equal to %s.\n", first.first->problem->parameters[i].name,
                   run_swept(run)->name);
    printf("  %10s", run_swept(run)->name);
    for (const struct measurement *m = first.first; m < first.end; m++) {
        printf("  %11s", m->variant->name);
        if (has_rate(m))
            printf(" %*s", has_flops(m) ? 7 : 6, measurement_unit(m));
    }
    putchar('\n');
    for (struct group point = first; point.first < curve.end; point = run_group_at(run, point.end))
        print_sweep_row(run, point);
    print_reasons(run, curve);
}

void print_checks(const struct run *run)
{
    const struct group all = {run->measurements, run->measurements + run->count};
    const int width = name_width(all);
    for (const struct measurement *m = all.first; m < all.end; m++) {
        if (m == all.first || m->experiment != m[-1].experiment)
            print_heading(m->experiment);
        printf("  %-*s  %s", width, m->variant->name, verdict_word(m));
        if (m->verdict == VERDICT_OK)
            printf(", %zu runs verified", m->runs_checked);
        putchar('\n');
    }
    print_reasons(run, all);
}

void print_settings(struct run *run)
{
    const struct selection *selection = NULL;
    for (size_t n = 0; (selection = nth_selection(run, n)); n++) {
        const struct experiment *owner = run->lab->experiments;
        while (problem_of(run->lab, owner) != selection->problem)
            owner++;
        char *const settings = settings_as_options(selection->problem, &selection->settings);
        if (nth_selection(run, 1))
            printf("--experiment %s ", owner->name);
        puts(settings);
        free(settings);
    }
}
