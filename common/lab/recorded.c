#include "lab/recorded.h"

#include "base/text.h"
#include "lab/listing.h"
#include "lab/recorded_file.h"
#include "lab/schedule.h"
#include "lab/table.h"
#include "lab/trial.h"
#include "problem/parameters.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A missing key reads as "" or 0. */
static const char *text_at(const json_t *object, const char *key)
{
    const char *const text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static double nth_number(const json_t *array, size_t n)
{
    return json_number_value(json_array_get(array, n));
}

static bool has_text(const json_t *object, const char *key, const char *text)
{
    return strcmp(text_at(object, key), text) == 0;
}

static const json_t *find_lab(const json_t *file, const char *name)
{
    size_t i = 0;
    const json_t *lab = NULL;
    json_array_foreach (json_object_get(file, "labs"), i, lab)
        if (has_text(lab, "name", name))
            return lab;
    return NULL;
}

/* Whether a recorded measurement or conclusion is of the same table as `m`. */
static bool is_of_table(const json_t *entry, const struct run *run, const struct measurement *m)
{
    const struct gpulab_parameter *const swept = run_swept(run);
    const bool has_inputs = input_count(m->problem) > 1;
    return has_text(entry, "experiment", m->experiment->name) &&
           has_text(entry, "sweep", swept && !swept->words ? swept->name : "") &&
           has_text(entry, "input", has_inputs ? distribution_name(m->settings.input) : "");
}

static bool has_settings(const json_t *entry, const struct gpulab_problem *problem,
                         const struct gpulab_settings *settings)
{
    const json_t *const recorded = json_object_get(entry, "parameters");
    bool same = true;
    for (size_t i = 0; same && i < parameter_count(problem); i++) {
        json_t *const value = value_json(&problem->parameters[i], settings->values[i]);
        same = json_equal(value, json_object_get(recorded, problem->parameters[i].name));
        json_decref(value);
    }
    return same;
}

static const json_t *find_entry(const json_t *lab, const struct run *run,
                                const struct measurement *m)
{
    size_t i = 0;
    const json_t *entry = NULL;
    json_array_foreach (json_object_get(lab, "measurements"), i, entry)
        if (has_text(entry, "status", "ok") && has_text(entry, "variant", m->variant->name) &&
            is_of_table(entry, run, m) && has_settings(entry, m->problem, &m->settings))
            return entry;
    return NULL;
}

/* The measurement's strings stay in the file. */
static void take_figures(struct measurement *m, const json_t *entry)
{
    const json_t *const interval = json_object_get(entry, "interval");
    m->verdict = VERDICT_OK;
    m->statistics.median = number_at(entry, "median");
    m->statistics.spread = number_at(entry, "spread");
    m->statistics.low = nth_number(interval, 0);
    m->statistics.high = nth_number(interval, 1);
    m->first = number_at(entry, "first");
    m->occupancy = number_at(entry, "occupancy");
    m->error = number_at(entry, "error");
    m->watts = number_at(entry, "watts");
    m->loaded_clock_mhz = number_at(entry, "loaded_clock_mhz");
    m->work.extra_bytes = (size_t)number_at(entry, "extra_bytes");
    m->work.choice = json_string_value(json_object_get(entry, "choice"));

    m->ceiling.ms = number_at(entry, "ceiling_share") * m->statistics.median;
    for (enum bound bound = BOUND_MEMORY; bound_names[bound]; bound++)
        if (has_text(entry, "ceiling", bound_names[bound]))
            m->ceiling.bound = bound;

    size_t i = 0;
    const json_t *span = NULL;
    json_array_foreach (json_object_get(json_object_get(entry, "trace"), "spans"), i, span) {
        const char *const what = json_string_value(json_array_get(span, 1));
        if (what)
            trace_add(&m->trace, (size_t)nth_number(span, 0), what, nth_number(span, 2),
                      nth_number(span, 3));
    }
}

/* Returns whether any of the planned measurements was recorded. */
static bool fill_measurements(struct run *run, const json_t *lab)
{
    bool any = false;
    for (struct measurement *m = run->measurements; m < run->measurements + run->count; m++) {
        const json_t *const entry = find_entry(lab, run, m);
        const char *const too_slow = trial_too_slow(m);
        if (entry)
            take_figures(m, entry);
        else
            run_reject(run, m, VERDICT_SKIPPED, too_slow ? too_slow : "not in the recorded run.");
        any |= entry != NULL;
    }
    return any;
}

static void introduce(struct run *run, const json_t *file)
{
    printf("%s, RECORDED on %s (peak bandwidth %.0f GB/s)\n", run->lab->title, run->gpu->name,
           run->gpu->memory_peak_gbs);
    printf("These figures are from %.10s. Nothing was measured on this machine.\n",
           text_at(file, "created"));
    if (!run->options.sweeping)
        print_settings(run);
}

/* A recorded conclusion speaks of the whole table, so it is left out where only a part is shown. */
static void print_conclusion(const struct run *run, const json_t *lab, const struct measurement *m)
{
    bool whole = !run->options.variants && !m->reduced && !m->is_second;
    for (size_t i = 0; i < parameter_count(&run->lab->problem); i++)
        whole &= !run->options.selection.given[i];

    size_t i = 0;
    const json_t *conclusion = NULL;
    json_array_foreach (json_object_get(lab, "conclusions"), i, conclusion) {
        if (whole && is_of_table(conclusion, run, m)) {
            putchar('\n');
            print_paragraph("  ", text_at(conclusion, "text"));
        }
    }
}

static void print_tables(const struct run *run, const json_t *lab)
{
    const struct measurement *const end = run->measurements + run->count;
    for (struct group table = run_group_at(run, run->measurements); table.first < end;
         table = run_group_at(run, table.end)) {
        if (run->options.sweeping) {
            while (table.end < end && table.end->experiment == table.first->experiment)
                table.end++;
            print_sweep_table(run, table);
        } else {
            print_table(run, table);
        }
        print_conclusion(run, lab, table.first);
    }
}

bool has_recorded_run(const struct lab *lab)
{
    json_t *const file = recorded_file_default();
    const bool found = find_lab(file, lab->name) != NULL;
    json_decref(file);
    return found;
}

void show_recorded(struct run *run)
{
    json_t *const file = recorded_file_read(run->options.recorded);
    const json_t *const facts = json_object_get(json_object_get(file, "system"), "gpu");
    struct gpu gpu = {.l2_bytes = (size_t)number_at(facts, "l2_bytes"),
                      .memory_peak_gbs = number_at(facts, "memory_peak_gbs")};
    snprintf(gpu.name, sizeof gpu.name, "%s", text_at(facts, "name"));

    const json_t *const lab = find_lab(file, run->lab->name);
    if (!lab)
        fail(STATUS_NO_GPU, "this lab has no recorded run on the %s yet, so its figures need a GPU",
             without_brand(gpu.name));
    run->gpu = &gpu;
    schedule_plan(run);
    if (!fill_measurements(run, lab))
        fail(STATUS_USAGE,
             "--recorded: that was not recorded on the %s. What was is the run with the default "
             "options, and each sweep of --list with its own variants",
             without_brand(gpu.name));
    introduce(run, file);
    print_tables(run, lab);
    run->gpu = NULL;
    json_decref(file);
}
