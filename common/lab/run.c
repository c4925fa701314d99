#include "lab/run.h"

#include "problem/parameters.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct gpulab_problem *problem_of(const struct lab *lab, const struct experiment *experiment)
{
    return experiment->problem ? experiment->problem : &lab->problem;
}

struct selection *nth_selection(struct run *run, size_t n)
{
    bool has_labs_own = false;
    for (const struct experiment *each = run->lab->experiments; each->name; each++) {
        const struct variant *variant = run->lab->variants;
        while (variant->name && !options_select(&run->options, run->lab, each, variant))
            variant++;
        if (!variant->name || (!each->problem && has_labs_own))
            continue;
        has_labs_own |= !each->problem;
        if (n-- == 0)
            return selection_for(&run->options, run->lab, each);
    }
    return NULL;
}

bool too_large_for(const struct gpulab_problem *problem, const struct variant *variant,
                   const struct gpulab_settings *settings)
{
    return variant->largest_size && largest_size(problem, settings) > variant->largest_size;
}

static size_t first_result_count(const struct gpulab_task *task)
{
    for (size_t i = 0; i < task->array_count; i++)
        if (array_is_result(&task->arrays[i]))
            return task->arrays[i].count;
    return 0;
}

void run_plan(struct run *run, const struct experiment *experiment,
              const struct gpulab_settings *settings, bool reduced)
{
    const struct gpulab_problem *const problem = problem_of(run->lab, experiment);
    struct gpulab_task task = task_describe(problem, settings);
    for (const struct variant *variant = run->lab->variants; variant->name; variant++) {
        if (!options_select(&run->options, run->lab, experiment, variant) ||
            (reduced && too_large_for(problem, variant, settings)))
            continue;
        const enum timer timer = variant->role == ROLE_CPU ? TIMER_TO_RESULT : experiment->timer;
        run->measurements =
            reallocate(run->measurements, run->count + 1, sizeof *run->measurements);
        run->measurements[run->count++] = (struct measurement){
            .experiment = experiment,
            .variant = variant,
            .problem = problem,
            .settings = *settings,
            .reduced = reduced,
            .timer = timer,
            .cold = variant->input == ON_DEVICE && timer != TIMER_CYCLES && !run->options.sweeping,
            .cost = task_cost(&task),
            .elements = first_result_count(&task),
        };
    }
    task_free(&task);
}

static bool comparable(const struct measurement *a, const struct measurement *b)
{
    return a->experiment == b->experiment && same_case(&a->settings, &b->settings);
}

struct group run_group_at(const struct run *run, struct measurement *first)
{
    struct group group = {first, first};
    while (group.end < run->measurements + run->count && comparable(first, group.end))
        group.end++;
    return group;
}

const struct measurement *group_find(struct group group, const char *variant)
{
    for (const struct measurement *m = group.first; m < group.end; m++)
        if (m->verdict == VERDICT_OK && strcmp(m->variant->name, variant) == 0)
            return m;
    return NULL;
}

const struct measurement *group_fastest(struct group group, enum role role)
{
    const struct measurement *fastest = NULL;
    for (const struct measurement *m = group.first; m < group.end; m++)
        if (m->verdict == VERDICT_OK && m->variant->role == role &&
            (!fastest || m->statistics.median < fastest->statistics.median))
            fastest = m;
    return fastest;
}

void run_reject(struct run *run, struct measurement *measurement, enum verdict verdict,
                const char *reason)
{
    free(measurement->reason);
    measurement->reason = text_of("%s", reason);
    measurement->verdict = verdict;
    if (verdict == VERDICT_WRONG && run->status == STATUS_OK) {
        run->status = STATUS_WRONG;
        run->failure = text_of("%s gave a wrong result: %s", measurement->variant->name, reason);
    }
}

void run_warn(struct run *run, const char *format, ...)
{
    char warning[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning, sizeof warning, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < run->warning_count; i++)
        if (strcmp(run->warnings[i], warning) == 0)
            return;
    run->warnings = reallocate(run->warnings, run->warning_count + 1, sizeof *run->warnings);
    run->warnings[run->warning_count++] = text_of("%s", warning);
}

void run_free(struct run *run)
{
    for (size_t i = 0; i < run->count; i++) {
        free(run->measurements[i].reason);
        free(run->measurements[i].repeat_options);
        free(run->measurements[i].work.host);
        free(run->measurements[i].work.device);
        free(run->measurements[i].samples);
        free(run->measurements[i].trace.spans);
    }
    for (size_t i = 0; i < run->conclusion_count; i++)
        free(run->conclusions[i].text);
    free(run->conclusions);
    for (size_t i = 0; i < run->warning_count; i++)
        free(run->warnings[i]);
    free(run->warnings);
    free(run->measurements);
    free(run->failure);
    options_free(&run->options);
}

double measurement_gbs(const struct measurement *measurement)
{
    return giga_rate((double)measurement->cost.bytes, measurement->statistics.median);
}

double measurement_gflops(const struct measurement *measurement)
{
    return giga_rate(measurement->cost.operations, measurement->statistics.median);
}

double measurement_rate(const struct measurement *measurement)
{
    return measurement->cost.operations > 0 ? measurement_gflops(measurement)
                                            : measurement_gbs(measurement);
}

const char *measurement_unit(const struct measurement *measurement)
{
    return measurement->cost.operations > 0 ? rate_unit(measurement->cost.precision) : "GB/s";
}

double measurement_share(const struct measurement *measurement)
{
    return ceiling_share(measurement->ceiling, measurement->statistics.median);
}

const struct gpulab_parameter *run_swept(const struct run *run)
{
    const size_t parameter = run->options.sweep.range.parameter;
    return run->options.sweeping ? &run->lab->problem.parameters[parameter] : NULL;
}

void trace_add(struct trace *trace, size_t lane, const char *what, double start, double end)
{
    trace->spans = reallocate(trace->spans, trace->count + 1, sizeof *trace->spans);
    trace->spans[trace->count++] = (struct span){lane, what, start, end};
}
