#include "run.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void run_plan(struct run *run, const struct experiment *experiment, const struct settings *settings)
{
    for (const struct variant *variant = run->lab->variants; variant->name; variant++) {
        if (!options_select(&run->options, run->lab, experiment, variant))
            continue;
        const enum timer timer = variant->role == ROLE_CPU ? TIMER_TO_RESULT : experiment->timer;
        run->measurements =
            reallocate(run->measurements, run->count + 1, sizeof *run->measurements);
        run->measurements[run->count++] = (struct measurement){
            .experiment = experiment,
            .variant = variant,
            .settings = *settings,
            .timer = timer,
            .cold = variant->input == ON_DEVICE && timer != TIMER_CYCLES && !run->options.sweep,
        };
    }
}

static bool comparable(const struct measurement *a, const struct measurement *b)
{
    return a->experiment == b->experiment && a->settings.size == b->settings.size &&
           a->settings.block == b->settings.block && a->settings.own == b->settings.own;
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
        free(run->measurements[i].samples);
        free(run->measurements[i].trace.spans);
    }
    for (size_t i = 0; i < MAX_EXPERIMENTS; i++)
        free(run->conclusions[i]);
    for (size_t i = 0; i < run->warning_count; i++)
        free(run->warnings[i]);
    free(run->warnings);
    free(run->measurements);
    free(run->failure);
    options_free(&run->options);
}

double measurement_gbs(const struct measurement *measurement)
{
    return (double)measurement->bytes_moved / measurement->statistics.median / 1e6;
}

void trace_add(struct trace *trace, size_t lane, const char *what, double start, double end)
{
    trace->spans = reallocate(trace->spans, trace->count + 1, sizeof *trace->spans);
    trace->spans[trace->count++] = (struct span){lane, what, start, end};
}
