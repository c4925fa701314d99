/* One run of one lab: what was asked for, and everything found out so far. */
#ifndef GPULAB_RUN_H
#define GPULAB_RUN_H

#include "base/statistics.h"
#include "lab.h"
#include "options.h"

enum { MAX_EXPERIMENTS = 8 };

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
    struct settings settings;
    struct work work;
    enum verdict verdict;
    char *reason;        /* unless the verdict is OK */
    size_t runs_checked; /* with --check */

    enum timer timer;
    bool cold; /* L2 is flushed before each sample */
    size_t bytes_moved, bytes_held, bytes_written;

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
    double ceiling_share;
    bool includes_launch_delay;
    struct trace trace;
};

/* Neighbours in the run's list that share an experiment and parameters, and so can be compared. */
struct group {
    struct measurement *first, *end;
};

/* GB/s between pinned memory and the device; 0 if not measured. */
struct link {
    double upload, download, both;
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
    char *conclusions[MAX_EXPERIMENTS];
    char **warnings;
    size_t warning_count;
    enum status status;
    char *failure; /* why the status is not STATUS_OK */
};

/* Appends a pending measurement for each variant that the options select in that experiment. */
void run_plan(struct run *run, const struct experiment *experiment,
              const struct settings *settings);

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

#endif
