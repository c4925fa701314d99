/* One run of one lab: what was asked for, and everything found out so far. */
#ifndef GPULAB_RUN_H
#define GPULAB_RUN_H

#include "base/statistics.h"
#include "device/link.h"
#include "lab/lab.h"
#include "lab/options.h"
#include "problem/ceiling.h"

enum verdict { VERDICT_PENDING, VERDICT_OK, VERDICT_WRONG, VERDICT_ERROR, VERDICT_SKIPPED };

struct span {
    size_t lane;
    const char *what;
    double start, end;
};

struct trace {
    struct span *spans;
    size_t count;
};

/* One variant in one experiment with one set of parameters. */
struct measurement {
    const struct experiment *experiment;
    const struct variant *variant;
    const struct gpulab_problem *problem;
    struct gpulab_settings settings;
    bool reduced;   /* in a group at a slow variant's largest size */
    bool is_second; /* at the value that its experiment has as `also` */
    struct work work;
    const struct route *known_route; /* if not NULL, there is no race */
    enum verdict verdict;
    char *reason;         /* unless the verdict is OK */
    char *repeat_options; /* those that show a wrong result again */
    size_t runs_checked;  /* with --check */

    enum timer timer;
    bool cold; /* L2 is flushed before each sample */
    struct cost cost;
    size_t elements; /* of its first result */

    /* In milliseconds, or in cycles. */
    double first;
    double *samples;
    size_t sample_count;
    struct statistics statistics;
    double sampling_ms; /* host time spent on the samples */

    /* Each is 0 if it was not measured. */
    double back_to_back;
    double sm_clock_mhz;
    double occupancy;
    double error; /* against a reference in doubles */
    double watts, joules, loaded_clock_mhz;
    struct peaks peaks;
    struct ceiling ceiling;
    bool includes_launch_delay;
    struct trace trace;
};

/* Neighbours in the run's list that share an experiment and parameters, and so can be compared. */
struct group {
    struct measurement *first, *end;
};

struct conclusion {
    const struct measurement *about; /* the first of its experiment and input */
    char *text;
};

struct run {
    const struct lab *lab;
    struct options options;
    const struct gpu *gpu; /* NULL if none is usable */
    char no_gpu_reason[MESSAGE_SIZE];

    struct measurement *measurements;
    size_t count;
    struct measurement *current; /* to blame for a failure, if not NULL */

    struct link link;
    double copy_gbs;                     /* within the GPU's memory; 0 if it was not measured */
    struct peaks peaks[PRECISION_COUNT]; /* of the precisions that the roofline needs */
    struct conclusion *conclusions;
    size_t conclusion_count;
    char **warnings;
    size_t warning_count;
    enum status status;
    char *failure; /* why the status is not STATUS_OK */
};

const struct gpulab_problem *problem_of(const struct lab *lab, const struct experiment *experiment);

/* The selection of each problem that the options ask for, once: the nth, or NULL after the last. */
struct selection *nth_selection(struct run *run, size_t n);

/* Appends a pending measurement for each variant that the options select in that experiment. A
   reduced group leaves out those that are too slow even for its size. */
void run_plan(struct run *run, const struct experiment *experiment,
              const struct gpulab_settings *settings, bool reduced);

/* Whether a size is above the variant's largest. */
bool too_large_for(const struct gpulab_problem *problem, const struct variant *variant,
                   const struct gpulab_settings *settings);

/* The group that starts at `first`; empty at the end of the list. */
struct group run_group_at(const struct run *run, struct measurement *first);

/* That variant's measurement, if it has figures. */
const struct measurement *group_find(struct group group, const char *variant);
const struct measurement *group_fastest(struct group group, enum role role);

void run_reject(struct run *run, struct measurement *measurement, enum verdict verdict,
                const char *reason);
PRINTF_LIKE(2, 3) void run_warn(struct run *run, const char *format, ...);
void run_free(struct run *run);

double measurement_gbs(const struct measurement *measurement);
double measurement_gflops(const struct measurement *measurement);

/* Where there is room for one rate: the arithmetic's if the problem counts it, else the bytes'. */
double measurement_rate(const struct measurement *measurement);
const char *measurement_unit(const struct measurement *measurement);

double measurement_share(const struct measurement *measurement); /* of its ceiling, or 0 */

/* The parameter that the run sweeps, or NULL. */
const struct gpulab_parameter *run_swept(const struct run *run);

#endif
