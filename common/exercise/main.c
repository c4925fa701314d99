/* Checks an answer to an exercise at awkward sizes, and then, on a GPU, times it. */
#include "exercise/checker.h"

#include <argp.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

struct request {
    size_t size; /* 0: the exercise's own */
    uint64_t seed;
    bool check_only, time_only, no_guards;
};

enum key { KEY_SIZE = 256, KEY_SEED, KEY_CHECK, KEY_TIME, KEY_NO_GUARDS };

static const struct argp_option options[] = {
    {"size", KEY_SIZE, "N", 0, "only this size", 0},
    {"seed", KEY_SEED, "N", 0, "seed of the inputs (default: a fresh one)", 0},
    {"check", KEY_CHECK, NULL, 0, "check, and time nothing", 0},
    {"time", KEY_TIME, NULL, 0, "only time; the timed runs are still verified", 0},
    {"no-guards", KEY_NO_GUARDS, NULL, 0, "no guard zones, for compute-sanitizer", 0},
    {0}};

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    struct request *const request = state->input;
    if (key == KEY_SIZE)
        request->size = parse_count("--size", text, 1, 64 * gpulab_exercise.timed_size);
    else if (key == KEY_SEED)
        request->seed = parse_count("--seed", text, 0, UINT32_MAX);
    else if (key == KEY_CHECK)
        request->check_only = true;
    else if (key == KEY_TIME)
        request->time_only = true;
    else if (key == KEY_NO_GUARDS)
        request->no_guards = true;
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

void not_written_yet(const char *what)
{
    printf("Not written yet, which is where everyone starts. Next, in exercise.cu:\n  %s\n", what);
    verdict_give("unwritten", what, NULL);
    exit(STATUS_WRONG);
}

static void tell_grader(void *context, enum status status, const char *message)
{
    (void)context;
    verdict_give(status == STATUS_WRONG ? "wrong" : "failed", message, NULL);
}

/* `large` is one more size, or 0. */
static void check(struct attempt *attempt, const struct request *request, size_t large)
{
    const size_t only[] = {request->size, 0};
    size_t count = 0;
    for (const size_t *size = request->size ? only : gpulab_exercise.check_sizes; *size; size++) {
        /* Twice: an answer that keeps something between calls may be right only at first. */
        attempt_check(attempt, *size, request->seed + count);
        if (*size < 100000)
            attempt_check(attempt, *size, request->seed + count + 1000);
        count++;
    }
    if (large)
        attempt_check(attempt, large, request->seed + count++);
    printf("Right at %zu size%s.\n", count, count == 1 ? "" : "s");
}

static void print_speed(const struct speed *speed, const struct gpu *gpu)
{
    const double median = speed->statistics.median;
    printf("At size %zu it takes ", speed->size);
    if (gpulab_exercise.kind == EXERCISE_CYCLES)
        printf("%s cycles.\n", figure_label(median).text);
    else
        printf("%s and moves %s GB/s.\n", time_label(median).text, figure_label(speed->gbs).text);
    if (speed->ceiling_share <= 0)
        return;

    enum { BAR = 50 };
    putchar('[');
    for (int i = 0; i < BAR; i++)
        putchar(i + 0.5 < BAR * speed->ceiling_share ? '#' : '.');
    printf("] %.1f%% of the ceiling: ", 100 * speed->ceiling_share);
    if (gpulab_exercise.kind == EXERCISE_CYCLES)
        puts("the loads alone.");
    else if (gpulab_exercise.kind == EXERCISE_ROUND_TRIP)
        puts("the copies alone, both at once.");
    else
        printf("the pin rate, %.0f GB/s.\n", gpu->memory_peak_gbs);
}

int main(int argc, char **argv)
{
    static char name[] = "try";
    argv[0] = program_invocation_short_name = name;
    program_start();
    struct request request = {0};
    if (!verdict_wanted(&request.seed) && getrandom(&request.seed, sizeof(uint32_t), 0) < 0)
        fail(STATUS_SYSTEM, "cannot choose a seed: %s", strerror(errno));
    const struct argp argp = {
        .options = options, .parser = parse_option, .doc = gpulab_exercise.title};
    argp_parse(&argp, argc, argv, 0, NULL, &request);

    struct gpu gpu;
    char reason[MESSAGE_SIZE];
    if (!gpu_open(&gpu, 0, reason))
        fail(STATUS_NO_GPU, "a GPU is needed, but %s", reason);
    printf("%s, on %s\n", gpulab_exercise.title, gpu.name);
    const bool timed = !request.check_only && !gpu.simulated;
    const bool at_full_speed = !gpu.simulated && !request.no_guards;
    const size_t size = !gpu.simulated || request.size ? attempt_fit(&gpu, request.size) : 0;
    struct attempt attempt = attempt_begin(&gpu, at_full_speed);

    on_failure(tell_grader, NULL);
    if (!request.time_only || !timed)
        check(&attempt, &request, at_full_speed && !request.size ? size / 2 + 1 : 0);
    if (timed) {
        const struct speed speed = attempt_time(&attempt, size, request.seed);
        print_speed(&speed, &gpu);
        verdict_give("right", "", &speed);
    } else {
        if (gpu.simulated)
            puts("Speed was not measured: that needs a GPU.");
        verdict_give("right", "", NULL);
    }
    return STATUS_OK;
}
