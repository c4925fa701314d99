/* gradebook.csv: a row for each student. What was not marked or measured is empty, never 0. */
#include "grade/grade.h"
#include "support/escape.h"

#include <stdlib.h>

static const char *number(bool known, double value)
{
    return known ? keep_text("%g", value) : "";
}

static void put_row(FILE *csv, const struct submission *submission, const struct weights *weights)
{
    const struct finding *const finding = &submission->finding;
    const struct marks marks = weigh(finding, weights);
    const bool timed = finding->time > 0;
    const char *const unit = finding->in_cycles ? "cycles" : "ms";
    const char *const fields[] = {submission->student,
                                  result_names[finding->result],
                                  number(marks.total.marked, marks.total.score),
                                  number(marks.total.marked, marks.total.out_of),
                                  number(marks.correctness.marked, marks.correctness.score),
                                  number(marks.speed.marked, marks.speed.score),
                                  number(timed, finding->time),
                                  number(timed, finding->solution_time),
                                  timed ? unit : "",
                                  finding->device,
                                  submission->file_name,
                                  finding->reason};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        put_csv(csv, fields[i]);
        fputc(i + 1 < COUNT_OF(fields) ? ',' : '\n', csv);
    }
}

void save_gradebook(const struct roster *roster, const char *path)
{
    struct draft draft;
    draft_open(&draft);
    fputs("student,result,score,out_of,correctness,speed,time,solution_time,unit,device,file,"
          "reason\n",
          draft.stream);
    FOR_EACH (const struct submission, submission, roster->submissions)
        put_row(draft.stream, submission, &roster->assignment->weights);
    draft_close(&draft);
    draft_save(&draft, path);
    free(draft.bytes);
}
