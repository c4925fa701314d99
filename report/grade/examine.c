/* One answer's way through the steps: built, checked, sanitized, and only then timed. Each step
   returns whether the next one follows. */
#include "grade/grade.h"

#include <string.h>

static bool conclude(struct finding *finding, enum result result, const char *reason,
                     const struct workshop *workshop, const struct hearing *hearing)
{
    finding->result = result;
    finding->reason = reason;
    finding->details = hearing->details;
    if (hearing->stopped)
        finding->limits = limits_text(&workshop->assignment->limits);
    return false;
}

/* The rest of the line that has `start`, less a final colon; or NULL. */
static const char *line_after(const char *text, const char *start)
{
    const char *const found = strstr(text, start);
    if (!found)
        return NULL;
    const char *const rest = found + strlen(start);
    const size_t length = strcspn(rest, "\n");
    return keep_text("%.*s", (int)(length > 0 && rest[length - 1] == ':' ? length - 1 : length),
                     rest);
}

static bool is_beyond_simulator(const struct workshop *workshop, const struct hearing *hearing)
{
    return workshop->simulated && hearing->status == STATUS_NO_GPU &&
           strstr(hearing->details, "needs a GPU");
}

static const char *why_no_verdict(const struct hearing *hearing)
{
    const char *const fault = line_after(hearing->details, "simulator: error at ");
    if (fault)
        return keep_text("The simulator found a fault at %s.", fault);
    const char *const crash = line_after(hearing->details, "ERROR: AddressSanitizer: ");
    if (crash)
        return keep_text("It crashed (%.*s).", (int)strcspn(crash, " "), crash);
    return keep_text("It %s before the check had finished.", hearing->reason);
}

static bool reject(const struct workshop *workshop, const struct hearing *hearing,
                   struct finding *finding)
{
    if (is_beyond_simulator(workshop, hearing))
        return conclude(finding, RESULT_UNMARKED,
                        "It uses CUDA that the simulator lacks, so it needs a GPU.", workshop,
                        hearing);
    if (verdict_is(hearing, "unwritten"))
        return conclude(finding, RESULT_STARTER, "It still says that it is not written yet.",
                        workshop, hearing);
    require_working(workshop);
    return conclude(finding, RESULT_WRONG,
                    *hearing->verdict ? keep_text("The check says: %s", hearing->reason)
                                      : why_no_verdict(hearing),
                    workshop, hearing);
}

static bool builds(const struct workshop *workshop, const struct source *answer,
                   struct finding *finding)
{
    const struct hearing hearing = build_answer(workshop, answer, workshop->answer_folder);
    if (hearing.status == STATUS_OK)
        return true;
    if (is_beyond_simulator(workshop, &hearing))
        return reject(workshop, &hearing, finding);
    require_working(workshop);
    return conclude(finding, RESULT_NOT_BUILT,
                    hearing.stopped ? keep_text("The compiler %s.", hearing.reason)
                                    : "It does not compile.",
                    workshop, &hearing);
}

static bool checks(const struct workshop *workshop, struct finding *finding)
{
    const struct hearing hearing = run_checker(workshop, workshop->answer_folder, WORDS("--check"));
    return verdict_is(&hearing, "right") || reject(workshop, &hearing, finding);
}

static bool sanitizes(const struct workshop *workshop, struct finding *finding)
{
    if (!workshop->sanitizes)
        return true;
    const struct hearing hearing = run_sanitizers(workshop, workshop->answer_folder);
    finding->sanitized = hearing.status == STATUS_OK;
    if (finding->sanitized)
        return true;
    require_working(workshop);
    if (hearing.stopped) /* the tools can be a hundred times slower, which is no fault of its own */
        return conclude(
            finding, RESULT_UNMARKED,
            keep_text("Under compute-sanitizer it %s. Raise the limit.", hearing.reason), workshop,
            &hearing);
    return conclude(finding, RESULT_WRONG,
                    "compute-sanitizer found a fault. To see it again: make sanitize", workshop,
                    &hearing);
}

/* The solution is timed anew each time, so that a busy spell falls on both alike. */
static void time_it(const struct workshop *workshop, struct finding *finding)
{
    const struct hearing solution =
        run_checker(workshop, workshop->control_folder, WORDS("--time"));
    if (!verdict_is(&solution, "right") || solution.median <= 0)
        fail(STATUS_SYSTEM, "the solution could not be timed: %s", solution.reason);
    const struct hearing answer = run_checker(
        workshop, workshop->answer_folder, WORDS("--time", keep_text("--size=%zu", solution.size)));
    if (answer.stopped) {
        finding->too_slow = true;
        conclude(finding, RESULT_RIGHT,
                 keep_text("It is right, but when timed it %s.", answer.reason), workshop, &answer);
    } else if (!verdict_is(&answer, "right") || answer.median <= 0) {
        reject(workshop, &answer, finding);
    } else {
        finding->time = answer.median;
        finding->solution_time = solution.median;
        finding->ceiling_share = answer.ceiling_share;
        finding->in_cycles = solution.in_cycles;
    }
}

struct finding examine(const struct workshop *workshop, const struct source *answer)
{
    if (same_but_for_spacing(answer, &workshop->starter))
        return finding_of(RESULT_STARTER, "It is the starter, unchanged.");

    struct finding finding = finding_of(RESULT_RIGHT, "It is right at every size that was tried.");
    finding.device = workshop->device;
    finding.simulated = workshop->simulated;
    if (builds(workshop, answer, &finding) && checks(workshop, &finding) &&
        sanitizes(workshop, &finding) && !workshop->simulated && workshop->solution.bytes)
        time_it(workshop, &finding);
    return finding;
}
