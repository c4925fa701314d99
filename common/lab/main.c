/* A lab's run from start to end: options, GPU, the sample, the variants, the result file. */
#include "device/simulator.h"
#include "lab/lab.h"

#include "base/result_file.h"
#include "base/text.h"
#include "lab/check.h"
#include "lab/listing.h"
#include "lab/memory.h"
#include "lab/once.h"
#include "lab/recorded.h"
#include "lab/results.h"
#include "lab/schedule.h"
#include "lab/table.h"
#include "lab/trial.h"
#include "lab/warnings.h"
#include "problem/parameters.h"
#include "problem/validate.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* With --json, the real standard output; printf then goes to standard error, wherever it is. */
static FILE *json_stream;

static void divert_stdout(void)
{
    json_stream = fdopen(dup(STDOUT_FILENO), "w");
    if (!json_stream || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        fail(STATUS_SYSTEM, "cannot write the output: %s", strerror(errno));
}

static void write_json(json_t *file)
{
    if (!result_file_write(file, json_stream))
        fail(STATUS_SYSTEM, "cannot write the result file: %s", strerror(errno));
    json_decref(file);
}

/* Most CUDA errors spoil the context, so the run stops; what it has measured is still written. */
static void save_partial_results(void *context, enum status status, const char *message)
{
    struct run *const run = context;
    if (run->current)
        run_reject(run, run->current, VERDICT_ERROR, message);
    for (struct measurement *m = run->measurements; m < run->measurements + run->count; m++)
        if (m->verdict == VERDICT_PENDING)
            run_reject(run, m, VERDICT_SKIPPED, "the run had stopped on a failure.");
    free(run->failure);
    run->failure = text_of("%s", message);
    run->status = status;
    write_json(results_json(run));
}

static void list(const struct lab *lab)
{
    if (!json_stream) {
        print_listing(lab);
        return;
    }
    json_t *const file =
        json_pack("{s:s, s:i}", "format", LISTING_FORMAT, "version", RESULT_VERSION);
    json_t *const listing = listing_json(lab);
    json_object_update(file, listing);
    json_decref(listing);
    write_json(file);
}

static void open_gpu(struct run *run, struct gpu *gpu)
{
    if (gpu_open(gpu, run->options.device, run->no_gpu_reason))
        run->gpu = gpu;
    else if (run->options.require_gpu)
        fail(STATUS_NO_GPU, "a GPU is needed, but %s", run->no_gpu_reason);
}

struct gpu lab_require_gpu(const struct lab *lab, const struct gpulab_settings *settings,
                           int device, const char *size_argument)
{
    struct run run = {.lab = lab,
                      .options = {.selection = {.problem = &lab->problem, .settings = *settings},
                                  .device = device,
                                  .require_gpu = true}};
    memset(run.options.selection.given, true, sizeof run.options.selection.given);
    run.options.variants = text_of("original");
    require_grid_fits(lab, settings, size_argument);
    struct gpu gpu;
    open_gpu(&run, &gpu);
    fit_run(&run, size_argument);
    run_free(&run);
    return gpu;
}

static bool asked_for_gpu(const struct run *run)
{
    bool on_gpu = false;
    bool on_cpu = false;
    for (const struct experiment *each = run->lab->experiments; each->name; each++)
        for (const struct variant *variant = run->lab->variants; variant->name; variant++)
            if (options_select(&run->options, run->lab, each, variant))
                *(variant->role == ROLE_CPU ? &on_cpu : &on_gpu) = true;
    return !on_cpu || (on_gpu && run->options.variants);
}

/* Sweeps skip the points that are too large, and --check picks small sizes of its own. */
static void settle_size(struct run *run)
{
    const struct options *const options = &run->options;
    const bool own_sizes =
        (options->sweeping && run_swept(run)->is_size) ||
        (options->check && !is_profiled() && !all_sizes_given(&options->selection));
    if (!own_sizes && (run->gpu || !asked_for_gpu(run) || options->variants))
        fit_run(run, NULL);
}

static void offer_other_figures(const struct lab *lab)
{
    if (has_recorded_run(lab))
        puts("Add --recorded to see the figures of a real GPU instead.");
    else
        printf("In the source's folder, make profile LAB=%s estimates their times.\n", lab->name);
}

static void introduce(struct run *run)
{
    const struct gpu *const gpu = run->gpu;
    printf("%s on %s", run->lab->title, gpu ? gpu->name : "the CPU");
    if (gpu && gpu->memory_peak_gbs > 0)
        printf(" (peak bandwidth %.0f GB/s)", gpu->memory_peak_gbs);
    if (is_simulation())
        printf(". This is a simulation: it %s, and times nothing.",
               is_profiled() ? "counts" : "checks results");
    putchar('\n');
    if ((!run->options.check || is_profiled()) && !run->options.sweeping)
        print_settings(run);
    if (!gpu) {
        char *const notice = text_of("The GPU variants are skipped: %s", run->no_gpu_reason);
        putchar('\n');
        print_paragraph("", notice);
        free(notice);
        if (!run->options.check && !json_stream)
            offer_other_figures(run->lab);
    }
    print_warnings(run, 0);
    fflush(stdout);
}

static void perform(struct run *run)
{
    const struct options *const options = &run->options;
    settle_size(run);
    schedule_plan(run);
    const bool anything_to_run = trials_screen(run);
    if (json_stream)
        on_failure(save_partial_results, run);
    if (!options->check)
        warn_about_build(run);
    introduce(run);
    const size_t early_warnings = run->warning_count;

    if (is_profiled()) {
        run_each_once(run);
    } else if (options->check) {
        if (anything_to_run)
            check_all(run);
        print_checks(run);
    } else {
        const bool plain = !options->experiments && !options->variants && !options->sweeping;
        if (plain && run->gpu && run->lab->sample) {
            putchar('\n');
            run->lab->sample(&options->selection.settings, run->gpu);
        }
        schedule_measure(run);
    }
    print_warnings(run, early_warnings);
    on_failure(NULL, NULL);
}

int lab_main(const struct lab *lab, int argc, char **argv)
{
    program_start();
    validate_problem(&lab->problem);
    for (const struct experiment *each = lab->experiments; each->name; each++)
        if (each->problem)
            validate_problem(each->problem);
    struct run run = {.lab = lab, .options = options_parse(lab, argc, argv)};
    struct options *const options = &run.options;
    struct gpu gpu;
    if (options->json && is_profiled())
        fail(STATUS_USAGE, "--json: a profile measures nothing, so it has no result file");
    if (is_profiled())
        simulator_label("");
    if (options->json)
        divert_stdout();

    if (options->list) {
        list(lab);
    } else if (options->recorded) {
        show_recorded(&run);
    } else if (options->argument_count) {
        lab->sample_command(lab, options->selection.settings, options->device,
                            options->argument_count, options->arguments);
    } else {
        require_grid_fits(lab, &options->selection.settings, "--block");
        open_gpu(&run, &gpu);
        perform(&run);
        if (json_stream)
            write_json(results_json(&run));
        if (run.status == STATUS_OK && !run.gpu && asked_for_gpu(&run)) {
            complain("what was asked for needs a GPU, and none is usable");
            run.status = STATUS_NO_GPU;
        }
    }
    const enum status status = run.status;
    run_free(&run);
    return (int)status;
}
