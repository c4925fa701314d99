/* What one student gets: feedback.txt, and the same as Gradescope's results.json. */
#include "grade/grade.h"

#include <stdlib.h>

static const char *how_examined(const struct submission *submission)
{
    const struct finding *const finding = &submission->finding;
    if (!*finding->device)
        return "Nothing was run.";
    return keep_text("%s was marked on %s%s.", submission->file_name, finding->device,
                     finding->sanitized ? ", and compute-sanitizer found no fault" : "");
}

static const char *correctness_text(const struct finding *finding)
{
    return *finding->details ? keep_text("%s\n\n%s", finding->reason, finding->details)
                             : finding->reason;
}

static void save_text(const struct assignment *assignment, const struct submission *submission,
                      const char *path)
{
    const struct finding *const finding = &submission->finding;
    const struct marks marks = weigh(finding, &assignment->weights);
    struct draft draft;
    draft_open(&draft);
    fprintf(draft.stream, "%s, %s: %s\n%s\n\nCorrectness: %s\n%s\n\nSpeed: %s\n%s\n",
            submission->student, assignment->name, mark_text(marks.total), how_examined(submission),
            mark_text(marks.correctness), correctness_text(finding), mark_text(marks.speed),
            speed_text(finding, &assignment->weights));
    draft_close(&draft);
    draft_save(&draft, path);
    free(draft.bytes);
}

/* What is not marked has no score, so that nothing can take it for a zero. */
static json_t *test_of(const char *name, struct mark mark, bool passed, const char *output)
{
    if (!mark.marked)
        return json_pack("{s:s, s:s}", "name", keep_text("%s (not marked)", name), "output",
                         output);
    return json_pack("{s:s, s:f, s:f, s:s, s:s}", "name", name, "score", mark.score, "max_score",
                     mark.out_of, "status", passed ? "passed" : "failed", "output", output);
}

static json_t *for_gradescope(const struct assignment *assignment,
                              const struct submission *submission)
{
    const struct finding *const finding = &submission->finding;
    const struct marks marks = weigh(finding, &assignment->weights);
    const bool right = finding->result == RESULT_RIGHT;
    return json_pack("{s:o*, s:s, s:s, s:s, s:[o, o]}", "score",
                     marks.total.marked ? json_real(marks.total.score) : NULL, "output",
                     how_examined(submission), "output_format", "text", "test_output_format",
                     "text", "tests",
                     test_of("Correctness", marks.correctness, right, correctness_text(finding)),
                     test_of("Speed", marks.speed, right && marks.speed.score >= marks.speed.out_of,
                             speed_text(finding, &assignment->weights)));
}

void save_feedback(const struct assignment *assignment, const struct submission *submission,
                   const char *folder)
{
    save_text(assignment, submission, keep_text("%s/feedback.txt", folder));
    draft_save_json(for_gradescope(assignment, submission), keep_text("%s/results.json", folder));
}
