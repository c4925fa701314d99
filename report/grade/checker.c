/* Builds an answer with the exercise's checker, runs it, and hears what it says. Only a verdict
   that starts with this run's secret is believed; see common/exercise/verdict.c. */
#include "base/text.h"
#include "grade/grade.h"
#include "support/escape.h"
#include "support/places.h"

#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>

enum { LINES_KEPT = 30, LONGEST_LINE = 200, SANITIZER_TOOLS = 4 };

/* Adds the first lines, which name the cause; later ones mostly repeat it. */
static void add_excerpt(char **excerpt, char *text)
{
    size_t kept = 0;
    for (char *line; (line = strsep(&text, "\n"));) {
        if (!*line)
            continue;
        if (kept++ == LINES_KEPT) {
            text_append(excerpt, "\n", "…");
            return;
        }
        char *const clean = printable(line);
        char *const shortened = abbreviated(clean, LONGEST_LINE);
        text_append(excerpt, "\n", "%s", shortened);
        free(shortened);
        free(clean);
    }
}

static void take_verdict(struct hearing *hearing, struct ending *ending, const char *secret)
{
    char *const line = memmem(ending->out, ending->out_length, secret, strlen(secret));
    if (!line)
        return;
    json_t *const said = json_loads(line + strlen(secret), JSON_DISABLE_EOF_CHECK, NULL);
    const char *verdict = "";
    const char *reason = "";
    const char *unit = "";
    json_int_t size = 0;
    if (json_unpack(said, "{s:s, s?s, s?s, s?I, s?F, s?F}", "verdict", &verdict, "reason", &reason,
                    "unit", &unit, "size", &size, "median", &hearing->median, "ceiling_share",
                    &hearing->ceiling_share) == 0) {
        hearing->verdict = intern(verdict);
        hearing->reason = intern(reason);
        hearing->in_cycles = strcmp(unit, "cycles") == 0;
        hearing->size = (size_t)size;
    }
    json_decref(said);
    *line = '\0';
}

/* `secret` is NULL where no verdict is expected. */
static struct hearing hear(const struct workshop *workshop, const struct step *step,
                           const char *secret)
{
    struct ending ending = run_confined(workshop->assignment, step);
    struct hearing hearing = {.verdict = "",
                              .reason = ending.mishap ? ending.mishap : "exited with status 0",
                              .status = ending.status,
                              .stopped = ending.stopped};
    if (ending.status > 128 && ending.status < 128 + NSIG) /* as bubblewrap reports a signal */
        hearing.reason = keep_text("crashed (%s)", strsignal(ending.status - 128));
    if (secret && !ending.stopped)
        take_verdict(&hearing, &ending, secret);

    char *excerpt = NULL;
    add_excerpt(&excerpt, ending.out);
    add_excerpt(&excerpt, ending.err);
    hearing.details = keep_string(excerpt);
    ending_free(&ending);
    return hearing;
}

bool verdict_is(const struct hearing *hearing, const char *verdict)
{
    return strcmp(hearing->verdict, verdict) == 0;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

void remove_tree(const char *path)
{
    if (nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) != 0 && errno != ENOENT)
        fail(STATUS_SYSTEM, "cannot remove %s: %s", intern(path), strerror(errno));
}

struct hearing build_answer(const struct workshop *workshop, const struct source *answer,
                            const char *folder)
{
    remove_tree(folder);
    make_directories(folder);
    FOR_EACH (const struct source, source, workshop->sources)
        source_write(source, keep_text("%s/%s", folder, source->name));
    source_write(answer, keep_text("%s/exercise.cu", folder));
    const struct list words = WORDS(in_kit("build"), workshop->target, "exercise.cu", ".");
    return hear(workshop, &(struct step){.folder = folder, .words = words, .writes = true}, NULL);
}

struct hearing run_checker(const struct workshop *workshop, const char *folder, struct list options)
{
    uint64_t random[3];
    if (getrandom(random, sizeof random, 0) != (ssize_t)sizeof random)
        fail(STATUS_SYSTEM, "cannot choose a seed: %s", strerror(errno));
    const char *const secret = keep_text("%016" PRIx64 "%016" PRIx64, random[0], random[1]);

    struct step step = {.folder = folder,
                        .words = WORDS("env", "GPULAB_GRADER=1", "./try"),
                        .input = keep_text("%" PRIu32 " %s", (uint32_t)random[2], secret)};
    FOR_EACH (const char, option, options)
        list_add(&step.words, option);
    return hear(workshop, &step, secret);
}

struct hearing run_sanitizers(const struct workshop *workshop, const char *folder)
{
    const struct step step = {
        .folder = folder, .words = WORDS(in_kit("sanitize"), "./try"), .runs = SANITIZER_TOOLS};
    return hear(workshop, &step, NULL);
}
