/* What marking needs, proved before any student's turn. The control is the solution or, where that
   is not installed, the starter. */
#include "grade/grade.h"
#include "support/places.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static void choose_device(struct workshop *workshop, struct list *notices)
{
    const struct assignment *const assignment = workshop->assignment;
    struct ending ending = command_run(&(struct command){.words = WORDS(in_kit("find-gpu"))});
    const char *const found = last_line(ending.out);
    const char *const why_not = last_line(ending.err);
    ending_free(&ending);
    if (ending.mishap && assignment->require_gpu)
        fail(STATUS_NO_GPU, "a GPU is needed, but %s", why_not);

    workshop->simulated = ending.mishap || assignment->simulate;
    const int length = (int)strcspn(found, " ");
    workshop->target = workshop->simulated ? "sim" : keep_text("%.*s", length, found);
    workshop->device = workshop->simulated ? "the simulator" : found + length + 1;
    if (!workshop->simulated)
        return;
    if (access(in_kit("sim/libsim.a"), R_OK) != 0)
        fail(STATUS_NO_GPU, "this build has no simulator, so it needs a GPU. %s", why_not);
    list_add(notices, keep_text("The simulator cannot mark speed; run this again on a GPU.%s%s",
                                *why_not ? " Here, " : "", why_not));
}

static void read_exercise(struct workshop *workshop, struct list *notices)
{
    const char *const exercise = workshop->assignment->exercise;
    workshop->starter = source_read(keep_text("%s/exercise.cu", exercise));
    if (!workshop->starter.bytes || access(keep_text("%s/problem.c", exercise), R_OK) != 0)
        fail(STATUS_USAGE, "%s is no exercise: it needs a problem.c and an exercise.cu",
             intern(exercise));
    workshop->sources = public_sources(exercise);
    workshop->solution = source_read(keep_text("%s/solution.cu", exercise));
    if (!workshop->solution.bytes)
        list_add(notices, keep_text("Speed cannot be marked, as solution.cu %s. make "
                                    "install-instructor installs the solutions.",
                                    workshop->solution.fault));
}

/* Beside the marks, where the next run can clear up after an interrupt. It holds the solution. */
static void claim_scratch(struct workshop *workshop)
{
    const char *const output = workshop->assignment->output;
    const int lock = open(output, O_RDONLY | O_CLOEXEC); /* held until we exit */
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        fail(STATUS_USAGE, "another gpulab grade is writing to %s", intern(output));
    workshop->scratch = keep_text("%s/.gpulab-work", output);
    workshop->control_folder = keep_text("%s/control", workshop->scratch);
    workshop->answer_folder = keep_text("%s/answer", workshop->scratch);
    remove_tree(workshop->scratch);
    if (mkdir(workshop->scratch, S_IRWXU) != 0)
        fail(STATUS_SYSTEM, "cannot write %s: %s", intern(workshop->scratch), strerror(errno));
}

void require_working(const struct workshop *workshop)
{
    const bool solved = workshop->solution.bytes;
    const struct source *const control = solved ? &workshop->solution : &workshop->starter;
    struct hearing hearing = build_answer(workshop, control, workshop->control_folder);
    if (hearing.status == STATUS_OK)
        hearing = run_checker(workshop, workshop->control_folder, WORDS("--check"));

    const bool as_expected = verdict_is(&hearing, "right") ||
                             (!solved && *hearing.verdict && !verdict_is(&hearing, "failed"));
    if (as_expected || (workshop->simulated && hearing.status == STATUS_NO_GPU))
        return;
    fprintf(stderr, "\n%s\n", hearing.details);
    remove_tree(workshop->scratch);
    fail(STATUS_SYSTEM,
         "the exercise's own %s fails on %s: %s\nMend the exercise, the limits or the machine, and "
         "run this again. The marks so far are kept.",
         control->name, workshop->device, hearing.reason);
}

/* Some drivers and containers refuse compute-sanitizer, and a starter ends with status 1. */
static void try_sanitizers(struct workshop *workshop, struct list *notices)
{
    const struct hearing hearing = run_sanitizers(workshop, workshop->control_folder);
    workshop->sanitizes = hearing.status == STATUS_OK ||
                          (!workshop->solution.bytes && hearing.status == STATUS_WRONG);
    if (workshop->sanitizes)
        return;
    fprintf(stderr, "%s\n", hearing.details);
    list_add(notices, "compute-sanitizer is left out, as it does not pass the exercise's own code "
                      "here. Races and stray reads may go unseen.");
}

struct workshop workshop_open(struct roster *roster)
{
    struct workshop workshop = {.assignment = roster->assignment};
    choose_device(&workshop, &roster->notices);
    read_exercise(&workshop, &roster->notices);
    claim_scratch(&workshop);
    if (roster->assignment->no_sandbox)
        list_add(&roster->notices, "There is no sandbox: a submission can see the solution.");
    else
        require_sandbox(roster->assignment, workshop.scratch);
    require_working(&workshop);
    if (!workshop.simulated)
        try_sanitizers(&workshop, &roster->notices);
    return workshop;
}
