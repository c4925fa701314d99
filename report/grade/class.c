/* Goes through the class. Each finding is saved as it is made, so an interrupt costs one student.
 */
#include "grade/grade.h"

#include <stdlib.h>
#include <string.h>

/* A finding from a GPU outranks the simulator, so weights can be changed on a login node. */
static bool still_holds(const struct finding *finding, const struct workshop *workshop)
{
    if (finding->simulated != workshop->simulated)
        return workshop->simulated;
    if (*finding->limits)
        return finding->limits == limits_text(&workshop->assignment->limits);
    const bool untimed = finding->result == RESULT_RIGHT && finding->time <= 0;
    return !untimed || workshop->simulated || !workshop->solution.bytes;
}

/* Returns whether an earlier run had done the work. */
static bool settle(const struct workshop *workshop, struct submission *submission,
                   const char *folder)
{
    if (!submission->path)
        return false;
    struct source answer = source_read(submission->path);
    if (!answer.bytes) {
        submission->finding =
            finding_of(RESULT_UNMARKED, keep_text("%s %s.", submission->file_name, answer.fault));
        return false;
    }
    const char *const print = fingerprint(&answer, &workshop->sources);
    const char *const record = keep_text("%s/finding.json", folder);
    const bool known = finding_load(&submission->finding, print, record) &&
                       still_holds(&submission->finding, workshop);
    if (!known) {
        submission->finding = examine(workshop, &answer);
        finding_save(&submission->finding, print, record);
    }
    free(answer.bytes);
    return known;
}

static void grade_one(const struct workshop *workshop, struct submission *submission)
{
    const struct assignment *const assignment = workshop->assignment;
    const char *const folder = keep_text("%s/students/%s", assignment->output, submission->folder);
    make_directories(folder);
    const double start = now_ms();
    const bool known = settle(workshop, submission, folder);
    save_feedback(assignment, submission, folder);

    const struct mark total = weigh(&submission->finding, &assignment->weights).total;
    fprintf(stderr, "%s%s%s (%s)\n", result_names[submission->finding.result],
            total.marked ? ", " : "", total.marked ? mark_text(total) : "",
            known ? "as before" : keep_text("%.1f s", (now_ms() - start) / 1e3));
}

void grade_class(const struct assignment *assignment)
{
    struct roster roster = {.assignment = assignment};
    find_submissions(&roster);
    const struct workshop workshop = workshop_open(&roster);
    fprintf(stderr, "Marking %s on %s.\n", assignment->name, workshop.device);
    FOR_EACH (const char, notice, roster.notices)
        fprintf(stderr, "%s\n", notice);

    FOR_EACH (struct submission, submission, roster.submissions) {
        fprintf(stderr, "[%zu/%zu] %s: ", submission_at + 1, roster.submissions.count,
                submission->student);
        grade_one(&workshop, submission);
    }
    remove_tree(workshop.scratch);

    const char *const gradebook = keep_text("%s/gradebook.csv", assignment->output);
    const char *const page = keep_text("%s/class.html", assignment->output);
    save_gradebook(&roster, gradebook);
    save_class_page(&roster, page);
    printf("%s\n%s\n", intern(gradebook), intern(page));
}
