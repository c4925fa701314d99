/* The grader sends a secret and a seed on standard input, and believes only a line that starts
   with that secret. So an answer that exits early, or prints a result of its own, earns nothing. */
#include "exercise/checker.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char secret[64];
static uint64_t secret_seed;

/* Before the answer's own constructors, and the input is then gone. */
__attribute__((constructor(101))) static void listen_to_grader(void)
{
    char line[sizeof secret] = "";
    if (!getenv("GPULAB_GRADER") || read(STDIN_FILENO, line, sizeof line - 1) <= 0)
        return;
    char *rest = NULL;
    secret_seed = strtoull(line, &rest, 10);
    snprintf(secret, sizeof secret, "%s", rest + strspn(rest, " "));
    if (!freopen("/dev/null", "r", stdin))
        close(STDIN_FILENO);
}

bool verdict_wanted(uint64_t *seed)
{
    if (secret[0])
        *seed = secret_seed;
    return secret[0];
}

void verdict_give(const char *verdict, const char *reason, const struct speed *speed)
{
    if (!secret[0])
        return;
    json_t *const line =
        json_pack("{s:s, s:o*}", "verdict", verdict, "reason", json_string(reason));
    if (speed) {
        const char *const unit = gpulab_exercise.kind == EXERCISE_CYCLES ? "cycles" : "ms";
        json_object_set_new(line, "unit", json_string(unit));
        json_object_set_new(line, "size", json_integer((json_int_t)speed->size));
        json_object_set_new(line, "median", json_real(speed->statistics.median));
        json_object_set_new(line, "ceiling_share", json_real(speed->ceiling_share));
    }
    printf("\n%s ", secret);
    json_dumpf(line, stdout, JSON_COMPACT);
    putchar('\n');
    fflush(stdout);
    json_decref(line);
    secret[0] = '\0'; /* there is one verdict a run */
}
