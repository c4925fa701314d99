#include "instructor/audit/trials.h"

#include "base/process.h"
#include "instructor/audit/copies.h"
#include "instructor/audit/jobs.h"
#include "support/places.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* A fault hangs if it takes this many times the solution's CPU time, and some seconds more. CPU
   time gives the same verdict on a busy machine. The clock only ends a wait that uses none. */
enum { HANG_FACTOR = 10, HANG_EXTRA_S = 5, CLOCK_FACTOR = 10 };

/* A fault counts as caught only if it is with each of these seeds. They lie far apart, as the judge
   takes the numbers after a seed for its cases. */
enum { SEEDS = 3, SEED_DISTANCE = 1000000 };

enum { KEPT_OUTPUT_BYTES = 1 << 20 };

static const char compiler_variable[] = "GPULAB_SIM_COMPILER";

struct trials {
    const struct trial_setup *setup;
    const struct list *faults;
    struct list together; /* those in the program of many copies; each other gets its own */
    double solution_cpu_s;
};

static void require_done(int result, const char *path)
{
    if (result != 0)
        fail(STATUS_SYSTEM, "cannot use %s: %s", intern(path), strerror(errno));
}

static struct ending run_in(const char *folder, struct list words, double limit_s)
{
    require_done(chdir(folder), folder);
    return command_run(
        &(struct command){.words = words, .limit_s = limit_s, .kept_bytes = KEPT_OUTPUT_BYTES});
}

static const char *in_scratch(const struct trial_setup *setup, const char *name)
{
    return keep_text("%s/%s", setup->scratch, name);
}

static const char *seed_option(const struct trial_setup *setup, size_t n)
{
    return keep_text("--seed=%" PRIu64, setup->seed + n * SEED_DISTANCE);
}

/* Shows what the program said. A fault of the exercise's own is bad input to the audit. */
__attribute__((noreturn)) static void give_up(const struct ending *ending, const char *reason)
{
    fputs(ending->err, stderr);
    const bool passes_on = ending->status == STATUS_NO_GPU || ending->status == STATUS_SYSTEM;
    fail(passes_on ? (enum status)ending->status : STATUS_USAGE, "%s, so nothing was audited",
         reason);
}

void trials_prepare(const struct trial_setup *setup)
{
    const char *const folder = in_scratch(setup, "judge");
    make_directories(folder);
    struct ending ending =
        run_in(setup->exercise, WORDS(in_kit("driver"), "problem", SIMULATOR_TARGET, folder), 0);
    if (ending.status != STATUS_OK)
        give_up(&ending, "the exercise does not build for the simulator");
    ending_free(&ending);
}

const char *narrow_inputs(const struct trial_setup *setup)
{
    const struct ending ending =
        run_in(setup->exercise,
               WORDS(in_scratch(setup, "judge/try"), "--input-ranges", seed_option(setup, 0)), 0);
    if (ending.status != STATUS_OK)
        give_up(&ending, "the exercise's inputs could not be drawn");
    free(ending.err);
    return keep_string(ending.out);
}

/* ---- Building ---- */

/* The text is compiled among links to the exercise's files, where the driver finds a solution's
   other parts. The text holds the frame already. */
static void link_sources(const struct trial_setup *setup, const char *folder)
{
    make_directories(folder);
    const struct list names = names_in(setup->exercise);
    FOR_EACH (const char, name, names) {
        const char *const path = keep_text("%s/%s", setup->exercise, name);
        if (strcmp(name, "frame.cu") != 0 && strcmp(path, setup->solution) != 0)
            require_done(symlink(path, keep_text("%s/%s", folder, name)), folder);
    }
}

/* The links are hard, as a judge looks for its runner beside its own true name. */
static void link_judge(const struct trial_setup *setup, const char *folder)
{
    const char *const judge = in_scratch(setup, "judge");
    const struct list names = names_in(judge);
    FOR_EACH (const char, name, names)
        require_done(link(keep_text("%s/%s", judge, name), keep_text("%s/%s", folder, name)),
                     folder);
}

/* Leaves a judge and its runner in the folder, and frees the text. */
static struct ending build(const struct trial_setup *setup, const char *folder, struct draft text)
{
    static const char file[] = "gpulab-audit.cu";
    const char *const sources = keep_text("%s/sources", folder);
    remove_tree(folder);
    link_sources(setup, sources);
    link_judge(setup, folder);
    draft_save(&text, keep_text("%s/%s", sources, file));
    free(text.bytes);
    return run_in(sources, WORDS(in_kit("driver"), "runner", SIMULATOR_TARGET, file, folder), 0);
}

/* A fault whose copy does not compile is taken out, and the others are built again. */
static bool build_together(struct trials *trials, const char *folder)
{
    const struct trial_setup *const setup = trials->setup;
    for (trials->together = *trials->faults;;) {
        struct ending ending =
            build(setup, folder, text_with_copies(setup->first, &trials->together));
        struct list sound = {0};
        FOR_EACH (const struct planted_fault, fault, trials->together)
            if (!copy_has_error(ending.err, fault_at + 1))
                list_add(&sound, fault);
        const bool worth_retrying =
            !copy_has_error(ending.err, 0) && sound.count < trials->together.count;
        ending_free(&ending);
        if (ending.status == STATUS_OK || !worth_retrying)
            return ending.status == STATUS_OK;
        trials->together = sound;
    }
}

/* ---- Checking ---- */

static struct ending check(const struct trial_setup *setup, const char *folder, size_t copy,
                           size_t nth_seed, double limit_s)
{
    setenv(COPY_VARIABLE, keep_text("%zu", copy), 1);
    return run_in(setup->exercise,
                  WORDS(keep_text("%s/try", folder), "--check", seed_option(setup, nth_seed)),
                  limit_s);
}

static double children_cpu_s(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static struct ending check_unchanged(struct trials *trials, const char *folder)
{
    const double before = children_cpu_s();
    const struct ending ending = check(trials->setup, folder, 0, 0, 0);
    trials->solution_cpu_s = children_cpu_s() - before;
    return ending;
}

/* Makes sure that the solution is right, in the form in which its faults will be built. Returns
   false, with the compiler's words in `refusal`, if it does not compile in either form. */
static bool prove_solution(struct trials *trials, struct ending *refusal)
{
    const struct trial_setup *const setup = trials->setup;
    const char *const folder = in_scratch(setup, "together");
    if (build_together(trials, folder)) {
        struct ending ending = check_unchanged(trials, folder);
        ending_free(&ending);
        if (ending.status == STATUS_OK)
            return true;
    }
    trials->together = (struct list){0};
    *refusal = build(setup, folder, text_with_one_fault(setup->first, NULL));
    if (refusal->status != STATUS_OK)
        return false;
    ending_free(refusal);
    struct ending ending = check_unchanged(trials, folder);
    if (ending.status != STATUS_OK)
        give_up(&ending, "the solution does not pass the checks in the simulator");
    ending_free(&ending);
    puts("Copies of this solution cannot share one program, so each fault needs its own build.");
    return true;
}

/* clang is several times as quick, but only nvcc has CUB and Thrust. */
static void prove_with_quickest_compiler(struct trials *trials)
{
    struct ending refusal;
    if (!getenv(compiler_variable)) {
        setenv(compiler_variable, "clang", 1);
        if (prove_solution(trials, &refusal))
            return;
        ending_free(&refusal);
        unsetenv(compiler_variable);
    }
    if (!prove_solution(trials, &refusal))
        give_up(&refusal, "the solution does not build for the simulator");
}

/* It has a process of its own, so the limit binds only this check's judge and runners. */
static enum trial_result check_fault(const struct trials *trials, const char *folder, size_t copy)
{
    const double limit_s = ceil(HANG_FACTOR * trials->solution_cpu_s + HANG_EXTRA_S);
    setrlimit(RLIMIT_CPU, &(struct rlimit){(rlim_t)limit_s, (rlim_t)limit_s});
    /* Nobody reads these messages, and finding the host's lines for one can outlast the check. */
    setenv("ASAN_OPTIONS", "symbolize=0", 1);
    for (size_t n = 0; n < SEEDS; n++) {
        struct ending ending = check(trials->setup, folder, copy, n, CLOCK_FACTOR * limit_s);
        if (ending.status == STATUS_SYSTEM)
            give_up(&ending, "a check could not be finished");
        ending_free(&ending);
        if (ending.status == STATUS_USAGE || ending.status == STATUS_NO_GPU)
            return TRIAL_NOT_RUN;
        if (ending.status == STATUS_OK)
            return n == 0 ? TRIAL_SURVIVED : TRIAL_CAUGHT_BY_LUCK;
    }
    return TRIAL_CAUGHT;
}

static int try_fault(size_t n, const void *context)
{
    const struct trials *const trials = context;
    const struct trial_setup *const setup = trials->setup;
    const struct planted_fault *const fault = trials->faults->items[n];
    FOR_EACH (const struct planted_fault, other, trials->together)
        if (other == fault)
            return (int)check_fault(trials, in_scratch(setup, "together"), other_at + 1);

    const char *const folder = in_scratch(setup, keep_text("fault-%zu", n));
    struct ending ending = build(setup, folder, text_with_one_fault(setup->first, fault));
    if (ending.status == STATUS_SYSTEM)
        give_up(&ending, "a build could not be finished");
    ending_free(&ending);
    const enum trial_result result =
        ending.status == STATUS_OK ? check_fault(trials, folder, 0) : TRIAL_NOT_RUN;
    remove_tree(folder);
    return (int)result;
}

const int *try_faults(const struct trial_setup *setup, const struct list *faults)
{
    /* Each check has one core, and no build is ever wanted again. */
    setenv("GPULAB_SIM_CORES", "1", 1);
    setenv("OMP_NUM_THREADS", "1", 1);
    setenv("GPULAB_SIM_CACHE", "off", 1);
    struct trials trials = {.setup = setup, .faults = faults};
    prove_with_quickest_compiler(&trials);

    int *const results = keep(faults->count * sizeof *results);
    defer_interrupts();
    run_jobs(try_fault, &trials, faults->count, results);
    resume_interrupts();
    for (size_t n = 0; n < faults->count; n++)
        if (results[n] < TRIAL_CAUGHT)
            fail(STATUS_SYSTEM, "the fault at %s:%zu could not be tried",
                 fault_place(faults->items[n])->file, fault_place(faults->items[n])->line);
    return results;
}
