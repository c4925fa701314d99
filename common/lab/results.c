#include "lab/results.h"

#include "base/host.h"
#include "base/result_file.h"
#include "lab/listing.h"
#include "problem/parameters.h"

#include <omp.h>
#include <stdlib.h>

static json_t *count_json(size_t count)
{
    return json_integer((json_int_t)count);
}

static void set_if_measured(json_t *object, const char *key, double value)
{
    if (value > 0)
        json_object_set_new(object, key, json_real(value));
}

static json_t *cuda_version_json(int version)
{
    return json_sprintf("%d.%d", version / 1000, version % 1000 / 10);
}

static json_t *gpu_json(const struct gpu *gpu)
{
    if (!gpu)
        return json_null();
    json_t *const facts = json_pack("{s:s, s:s, s:o}", "name", gpu->name, "id", gpu->id, "code",
                                    json_sprintf("sm_%d", gpu->code));
    json_object_set_new(facts, "capability", json_sprintf("%d.%d", gpu->major, gpu->minor));
    json_object_set_new(facts, "visible", json_integer(gpu->visible_count));
    json_object_set_new(facts, "sm_count", json_integer(gpu->sm_count));
    json_object_set_new(facts, "copy_engines", json_integer(gpu->copy_engines));
    json_object_set_new(facts, "memory_bytes", count_json(gpu->memory_bytes));
    json_object_set_new(facts, "l2_bytes", count_json(gpu->l2_bytes));
    json_object_set_new(facts, "driver", cuda_version_json(gpu->driver_version));
    json_object_set_new(facts, "runtime", cuda_version_json(gpu->runtime_version));
    if (gpu->simulated)
        json_object_set_new(facts, "simulated", json_true());
    else
        set_if_measured(facts, "clock_mhz", gpu->clock_mhz);
    set_if_measured(facts, "memory_peak_gbs", gpu->memory_peak_gbs);
    return facts;
}

static json_t *settings_json(const struct measurement *m)
{
    json_t *const parameters = json_object();
    for (size_t i = 0; i < parameter_count(m->problem); i++)
        json_object_set_new(parameters, m->problem->parameters[i].name,
                            value_json(&m->problem->parameters[i], m->settings.values[i]));
    return parameters;
}

static json_t *trace_json(const struct measurement *m)
{
    static const char *const charts[] = {[TRACE_NONE] = NULL,
                                         [TRACE_PHASES] = "phases",
                                         [TRACE_TIMELINE] = "timeline",
                                         [TRACE_BLOCKS] = "blocks"};
    json_t *const spans = json_array();
    for (const struct span *span = m->trace.spans; span < m->trace.spans + m->trace.count; span++)
        json_array_append_new(spans, json_pack("[o, s, f, f]", count_json(span->lane), span->what,
                                               span->start, span->end));
    return json_pack("{s:s*, s:o}", "chart", charts[m->experiment->trace_chart], "spans", spans);
}

static void add_figures(json_t *entry, const struct measurement *m)
{
    json_t *const samples = json_array();
    for (size_t i = 0; i < m->sample_count; i++)
        json_array_append_new(samples, json_real(m->samples[i]));

    json_object_set_new(entry, "unit", json_string(m->timer == TIMER_CYCLES ? "cycles" : "ms"));
    json_object_set_new(entry, "median", json_real(m->statistics.median));
    json_object_set_new(entry, "spread", json_real(m->statistics.spread));
    json_object_set_new(entry, "interval",
                        json_pack("[f, f]", m->statistics.low, m->statistics.high));
    json_object_set_new(entry, "first", json_real(m->first));
    json_object_set_new(entry, "samples", samples);
    json_object_set_new(entry, "bytes", count_json(m->cost.bytes));
    json_object_set_new(entry, "footprint", count_json(m->cost.footprint));
    if (m->cost.operations > 0) {
        json_object_set_new(entry, "flops", json_integer((json_int_t)m->cost.operations));
        json_object_set_new(entry, "precision", json_string(precision_name(m->cost.precision)));
    } else if (m->experiment->operations_per_element > 0) {
        const double operations = m->experiment->operations_per_element *
                                  (double)(m->work.size ? m->work.size : m->elements);
        json_object_set_new(entry, "flops", json_integer((json_int_t)operations));
    }
    if (m->ceiling.bound != BOUND_NONE)
        json_object_set_new(entry, "ceiling", json_string(bound_names[m->ceiling.bound]));
    set_if_measured(entry, "ceiling_share", measurement_share(m));
    set_if_measured(entry, "back_to_back", m->back_to_back);
    set_if_measured(entry, "sm_clock_mhz", m->sm_clock_mhz);
    set_if_measured(entry, "occupancy", m->occupancy);
    set_if_measured(entry, "watts", m->watts);
    set_if_measured(entry, "joules", m->joules);
    set_if_measured(entry, "loaded_clock_mhz", m->loaded_clock_mhz);
    set_if_measured(entry, "error", m->error);
    if (m->work.extra_bytes)
        json_object_set_new(entry, "extra_bytes", count_json(m->work.extra_bytes));
    if (m->work.choice)
        json_object_set_new(entry, "choice", json_string(m->work.choice));
    if (m->trace.count)
        json_object_set_new(entry, "trace", trace_json(m));
}

/* A file holds no path, so here the program goes by the name that it is installed by. */
static json_t *reason_json(const struct run *run, const struct measurement *m)
{
    if (m->verdict != VERDICT_WRONG)
        return json_string(m->reason);
    return json_sprintf("%s. To see it again: gpulab-%s %s", m->reason, run->lab->name,
                        m->repeat_options);
}

/* NULL if the lab has only one. */
static const char *input_name(const struct measurement *m)
{
    return input_count(m->problem) > 1 ? distribution_name(m->settings.input) : NULL;
}

static void add_followers(json_t *entry, const struct run *run,
                          const struct gpulab_problem *problem)
{
    json_t *const names = json_array();
    for (size_t i = 0; run->options.sweeping && i < parameter_count(problem); i++)
        if (follows_sweep(&run->options.selection, run->options.sweep.range, i))
            json_array_append_new(names, json_string(problem->parameters[i].name));
    if (json_array_size(names))
        json_object_set(entry, "followers", names);
    json_decref(names);
}

static json_t *measurement_json(const struct run *run, const struct measurement *m)
{
    static const char *const verdicts[] = {[VERDICT_OK] = "ok",
                                           [VERDICT_WRONG] = "wrong",
                                           [VERDICT_ERROR] = "error",
                                           [VERDICT_SKIPPED] = "skipped"};
    static const char *const clocks[] = {[TIMER_EVENTS] = "events",
                                         [TIMER_TO_RESULT] = "host",
                                         [TIMER_TO_RETURN] = "host",
                                         [TIMER_CYCLES] = "cycles"};
    json_t *const entry =
        json_pack("{s:s, s:s, s:s, s:s, s:o*}", "experiment", m->experiment->name, "variant",
                  m->variant->name, "role", role_names[m->variant->role], "status",
                  verdicts[m->verdict], "reason", reason_json(run, m));
    if (run->options.check) {
        json_object_set_new(entry, "runs", count_json(m->runs_checked));
        return entry;
    }
    json_object_set_new(entry, "parameters", settings_json(m));
    json_object_set_new(entry, "clock", json_string(clocks[m->timer]));
    json_object_set_new(entry, "cache", json_string(m->cold ? "cold" : "warm"));
    if (input_name(m))
        json_object_set_new(entry, "input", json_string(input_name(m)));
    /* A curve needs numbers. The points of a sweep over words are measurements apart. */
    if (run_swept(run) && !run_swept(run)->words)
        json_object_set_new(entry, "sweep", json_string(run_swept(run)->name));
    add_followers(entry, run, m->problem);
    if (m->verdict == VERDICT_OK)
        add_figures(entry, m);
    return entry;
}

static json_t *conclusions_json(const struct run *run)
{
    json_t *const conclusions = json_array();
    for (size_t i = 0; i < run->conclusion_count; i++) {
        const struct measurement *const about = run->conclusions[i].about;
        json_array_append_new(
            conclusions, json_pack("{s:s, s:s*, s:s*, s:s}", "experiment", about->experiment->name,
                                   "sweep", run_swept(run) ? run_swept(run)->name : NULL, "input",
                                   input_name(about), "text", run->conclusions[i].text));
    }
    return conclusions;
}

static json_t *arithmetic_peaks_json(const struct run *run)
{
    json_t *const peaks = json_array();
    for (unsigned precision = 0; precision < PRECISION_COUNT; precision++) {
        const struct peaks *const peak = &run->peaks[precision];
        if (peak->gflops > 0)
            json_array_append_new(
                peaks, json_pack("{s:s, s:f, s:b}", "precision", precision_name(precision),
                                 "gflops", peak->gflops, "measured", peak->gflops_measured));
    }
    return peaks;
}

static json_t *lab_json(const struct run *run)
{
    json_t *const lab = listing_json(run->lab);
    json_object_set_new(lab, "status",
                        json_string(!run->failure                 ? "ok"
                                    : run->status == STATUS_WRONG ? "wrong"
                                                                  : "error"));
    if (run->failure)
        json_object_set_new(lab, "reason", json_string(run->failure));
    json_object_set_new(lab, "seed", count_json(run->options.selection.settings.seed));
    if (run->link.both > 0)
        json_object_set_new(lab, "link_gbs",
                            json_pack("{s:f, s:f, s:f}", "upload", run->link.upload, "download",
                                      run->link.download, "both", run->link.both));
    set_if_measured(lab, "copy_gbs", run->copy_gbs);
    json_object_set_new(lab, "arithmetic_peaks", arithmetic_peaks_json(run));

    json_t *const warnings = json_array();
    for (size_t i = 0; i < run->warning_count; i++)
        json_array_append_new(warnings, json_string(run->warnings[i]));
    json_object_set_new(lab, "warnings", warnings);
    json_object_set_new(lab, "conclusions", conclusions_json(run));

    /* Checks have no figures, so they stay out of the list that readers draw charts from. */
    json_t *const entries = json_array();
    for (size_t i = 0; i < run->count; i++)
        json_array_append_new(entries, measurement_json(run, &run->measurements[i]));
    json_object_set_new(lab, "measurements", json_array());
    json_object_set_new(lab, run->options.check ? "checks" : "measurements", entries);
    return lab;
}

json_t *results_json(const struct run *run)
{
    char *const cpu = host_cpu_name();
    json_t *const system =
        json_pack("{s:{s:s, s:i}, s:o, s:s*, s:{s:s, s:s}}", "cpu", "name", cpu, "threads",
                  omp_get_max_threads(), "gpu", gpu_json(run->gpu), "no_gpu_reason",
                  run->gpu ? NULL : run->no_gpu_reason, "software", "gpulab", PACKAGE_VERSION,
                  "compiler", __VERSION__);

    json_t *const file = result_file_new(run->gpu ? without_brand(run->gpu->name) : cpu, system);
    json_array_append_new(json_object_get(file, "labs"), lab_json(run));
    free(cpu);
    return file;
}
