/* What marking needs, proved before any student's turn. The control is the solution or, where that
   is not installed, the starter. */
#include "instructor/grade/grader.h"
#include "instructor/grade/secret.h"
#include "instructor/pack/files.h"
#include "support/needs.h"
#include "support/places.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* Change it with the judge's choice of cases, so that marks from before are known to be. */
#define CHECKS_VERSION "2"

static void choose_device(struct grader *grader, struct list *notices)
{
    const struct assignment *const assignment = grader->assignment;
    const struct found_gpu gpu = find_gpu_for(assignment->exercise);
    const char *const why_not = gpu.why_not;
    if (!gpu.target && assignment->require_gpu)
        fail(STATUS_NO_GPU, "a GPU is needed, but %s", why_not);

    grader->simulated = !gpu.target || assignment->simulate;
    grader->target = grader->simulated ? SIMULATOR_TARGET : gpu.target;
    grader->device = grader->simulated ? "the simulator" : gpu.name;
    if (!grader->simulated)
        return;
    if (!has_simulator())
        fail(STATUS_NO_GPU, "this build has no simulator, so it needs a GPU. %s", why_not);
    require_compiler_for(assignment->exercise);
    if (assignment->weights.speed > 0)
        list_add(notices, keep_text("The simulator cannot mark speed; run this again on a GPU.%s%s",
                                    *why_not ? " Here, " : "", why_not));
}

/* A listed handout or picture is no part of the checks. */
static const char *version_of(const char *exercise, const struct exercise_files *files)
{
    struct list data = {0};
    FOR_EACH (const char, name, files->supplied)
        if (!matches("@(public.txt|*.md|*.pdf|*.html)", name))
            list_add(&data, name);
    uint64_t hash = hash_on(FIRST_HASH, CHECKS_VERSION);
    const struct list *const lists[] = {&files->fixed, &files->judges, &data};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        hash = hash_on_files(hash, exercise, lists[i]);
    return intern(keep_text("%016" PRIx64, hash));
}

/* The files beside the starter and the solution, and those in folders below that either includes.
 */
static struct list sources_below(const char *exercise)
{
    struct list names = {0};
    const struct list entries = names_in(exercise);
    FOR_EACH (const char, entry, entries)
        if (matches(SOURCE_NAMES, entry))
            add_with_includes(&names, exercise, entry);
    return names;
}

static void read_exercise(struct grader *grader, struct list *notices)
{
    const char *const exercise = grader->assignment->exercise;
    const struct exercise_files files = exercise_files_of(exercise);
    grader->sources = exercise_sources(exercise, &files.fixed);
    grader->supplied = exercise_sources(exercise, &files.supplied);
    grader->judges = exercise_sources(exercise, &files.judges);
    grader->version = version_of(exercise, &files);
    const struct list names = sources_below(exercise);
    grader->starter = answer_read(keep_text("%s/exercise.cu", exercise), &names, &grader->sources);
    if (!grader->starter.main.bytes)
        fail(STATUS_USAGE, "the exercise's exercise.cu %s", grader->starter.main.fault);
    grader->solution = answer_read(keep_text("%s/solution.cu", exercise), &names, &grader->sources);
    if (!grader->solution.main.bytes && grader->assignment->weights.speed > 0)
        list_add(notices, keep_text("Speed cannot be marked, as solution.cu %s. make "
                                    "install-instructor installs the solutions.",
                                    grader->solution.main.fault));
}

static const struct answer *control_of(const struct grader *grader)
{
    return grader->solution.main.bytes ? &grader->solution : &grader->starter;
}

static void stop_unless_beyond_simulator(const struct grader *grader,
                                         const struct step_result *step)
{
    if (grader->simulated && step->status == STATUS_NO_GPU)
        return;
    fprintf(stderr, "\n%s\n", step->details);
    if (step->mishap)
        fail(STATUS_SYSTEM,
             "the machine is at fault: %s. Run this again; the marks so far are kept.",
             step->mishap);
    const bool problem_at_fault =
        grader->judge_built.status == STATUS_USAGE ||
        (!*step->verdict && strstr(step->details, "the problem has a mistake"));
    fail(STATUS_SYSTEM,
         "the exercise's own %s fails on %s: %s\nFix the exercise, the limits or the machine, and "
         "run this again. The marks so far are kept.",
         problem_at_fault ? "problem.c" : control_of(grader)->main.name, grader->device,
         problem_at_fault ? "see above." : step->reason);
}

bool require_control_builds(const struct grader *grader, const char *folder)
{
    const struct step_result step = build_answer(grader, control_of(grader), folder);
    if (step.status != STATUS_OK)
        stop_unless_beyond_simulator(grader, &step);
    return step.status == STATUS_OK;
}

void require_control_runs(const struct grader *grader)
{
    if (!grader->control_built)
        return;
    const struct step_result step =
        check_in_secret(grader, grader->control_folder, (struct list){0});
    const bool as_a_starter = verdict_is(&step, "unwritten") || verdict_is(&step, "wrong");
    if (!verdict_is(&step, "right") && !(as_a_starter && !grader->solution.main.bytes))
        stop_unless_beyond_simulator(grader, &step);
    if (*step.unfinished)
        fail(STATUS_USAGE,
             "the exercise's own solution.cu is too slow for the simulator. %s Lower "
             "the exercise's large_value, or raise --timeout.",
             step.unfinished);
}

/* Some drivers and containers refuse compute-sanitizer, and a starter ends with status 1. */
static void try_sanitizers(struct grader *grader, struct list *notices)
{
    struct step_result step = probe_sanitizer(grader);
    if (step.status == STATUS_OK)
        step = run_sanitizers(grader, grader->control_folder);
    grader->sanitizes =
        step.status == STATUS_OK || (!grader->solution.main.bytes && step.status == STATUS_WRONG);
    if (grader->sanitizes)
        return;
    fprintf(stderr, "%s\n", step.details);
    list_add(notices, "compute-sanitizer is left out, as it does not pass the exercise's own code "
                      "here. Races and stray reads may go unseen.");
}

struct grader grader_in_simulator(const struct grader *grader, const char *purpose)
{
    struct grader simulating = *grader;
    simulating.target = SIMULATOR_TARGET;
    simulating.simulated = true;
    simulating.judge_folder = keep_text("%s-%s", grader->judge_folder, purpose);
    simulating.answer_folder = keep_text("%s-%s", grader->answer_folder, purpose);
    return simulating;
}

static void try_simulator(struct grader *grader, struct list *notices)
{
    const struct grader simulating = grader_in_simulator(grader, FOR_CONDUCT);
    grader->watches_conduct = has_simulator() && build_judge(&simulating).status == STATUS_OK;
    if (!grader->watches_conduct)
        list_add(notices,
                 "The simulator cannot run this exercise here. So work that is done on the "
                 "CPU, or left on another stream, may go unseen.");
}

struct grader grader_read(struct marking *marking)
{
    struct grader grader = {.assignment = marking->assignment,
                            .simulated = marking->assignment->simulate,
                            .scratch = marking->scratch,
                            .judge_folder = keep_text("%s/judge", marking->scratch),
                            .control_folder = keep_text("%s/control", marking->scratch),
                            .answer_folder = keep_text("%s/answer", marking->scratch)};
    read_exercise(&grader, &marking->notices);
    grader.secret = secret_in(marking->assignment->output);
    if (marking->assignment->weights.efficiency > 0)
        read_baselines(&grader);
    return grader;
}

struct grader grader_open(struct marking *marking)
{
    struct grader grader = grader_read(marking);
    choose_device(&grader, &marking->notices);
    if (marking->assignment->no_sandbox)
        list_add(&marking->notices, "There is no sandbox: a submission can see the solution.");
    else
        require_sandbox(marking->assignment, grader.scratch);
    grader.judge_built = build_judge(&grader);
    grader.control_built = require_control_builds(&grader, grader.control_folder);
    require_control_runs(&grader);
    require_groups_run(&grader);
    if (grader.efficiency_basis)
        prepare_profiling(&grader);
    if (!grader.simulated) {
        try_sanitizers(&grader, &marking->notices);
        try_simulator(&grader, &marking->notices);
    }
    return grader;
}
