/* gpulab profile: runs a program in the simulator, and says what its kernels did. */
#include "base/cards.h"
#include "base/output.h"
#include "commands.h"
#include "student/profile/findings.h"
#include "student/profile/page.h"
#include "student/profile/text.h"
#include "student/profile/timeline.h"
#include "student/run/program.h"
#include "toolchain/tool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KEY_JSON = 256, KEY_HTML, KEY_CARD, KEY_WHOLE, KEY_BUILT };

struct profile_request {
    struct building building;
    const char *json, *html;
    const struct card_model *card;
    bool runs_whole;
};

static const char *output_path(const char *option, const char *path)
{
    const char *const suffix = strrchr(path, '.');
    if (suffix && strcmp(suffix, ".cu") == 0)
        fail(STATUS_USAGE, "%s takes the name of the file to write, and %s is a program", option,
             intern(path));
    require_writable(path);
    return path;
}

static void warn_of_late_options(const struct list *words)
{
    FOR_EACH (const char, word, *words)
        if (strcmp(word, "--json") == 0 || strcmp(word, "--html") == 0 ||
            strcmp(word, "--card") == 0)
            complain("%s follows the file's name, so it goes to the program. Put it first", word);
}

static const struct card_model *require_card(const char *name)
{
    if (!card_named(name))
        fail(STATUS_USAGE, "--card: there is no '%s'; the cards are " CARD_NAMES, intern(name));
    return card_named(name);
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    struct profile_request *const request = state->input;
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = &request->building;
    else if (key == KEY_JSON)
        request->json = output_path("--json", text);
    else if (key == KEY_HTML)
        request->html = output_path("--html", text);
    else if (key == KEY_CARD)
        request->card = require_card(text);
    else if (key == KEY_WHOLE)
        request->runs_whole = true;
    else if (key == KEY_BUILT)
        request->building.is_built = true;
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static bool is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

/* The program is built for the card, and the simulator presents it. */
static struct building building_for_card(const struct profile_request *request)
{
    struct building building = request->building;
    const unsigned asked = building.options.capability;
    const struct card_model *const card =
        request->card ? request->card : card_named(asked == 75 ? "T4" : DEFAULT_CARD);
    if (asked > card->sm->capability)
        fail(STATUS_USAGE, "--arch %u is too new for the %s. Leave it out", asked, card->name);
    setenv("GPULAB_SIM_CARD", card->name, true);
    if (card->sm->capability < 90 && !asked)
        building.options.capability = card->sm->capability == 75 ? 75 : 80;
    building.options.counted_on = card->sm->capability;
    building.simulates = building.is_for_profile = true;
    return building;
}

/* The program keeps the terminal, as with gpulab run. Returns its status. */
static int run_program(const struct profile_request *request, const char *counts_path,
                       bool output_is_taken)
{
    const struct building building = building_for_card(request);
    setenv("GPULAB_SIM_SAMPLE", request->runs_whole ? "0" : "1", true);
    setenv("GPULAB_SIM_PROFILE", counts_path, true);
    const pid_t child = fork();
    if (child < 0)
        fail(STATUS_SYSTEM, "cannot run the program: %s", strerror(errno));
    if (child > 0)
        return wait_for_status(child);
    if (output_is_taken)
        dup2(STDERR_FILENO, STDOUT_FILENO);
    build_and_run(building);
}

/* After a sample the program's results are wrong, so its own check of them says nothing. */
static int status_after(const json_t *launches, int status)
{
    bool any_sampled = false;
    for (size_t i = 0; i < json_array_size(launches); i++)
        any_sampled |= json_is_true(json_object_get(json_array_get(launches, i), "sampled"));
    if (!any_sampled || status == STATUS_NO_GPU)
        return status;
    complain("blocks were sampled, so this says nothing of whether the program is right.%s "
             "--whole runs every block",
             status ? keep_text(" It ended with status %d, perhaps before its last kernel.", status)
                    : "");
    return STATUS_OK;
}

enum status profile_command(int argc, char **argv)
{
    static const struct argp_option options[] = {
        {"card", KEY_CARD, "NAME", 0,
         "take the limits of this card, and estimate times for it. The cards are " CARD_NAMES
         ", and the default is the first",
         0},
        {"whole", KEY_WHOLE, NULL, 0, "run every block, however long that takes", 0},
        {"built", KEY_BUILT, NULL, 0,
         "the file is a program that was built under gpulab env, whatever its name", 0},
        {"json", KEY_JSON, "FILE", 0, "also write every launch's counts; - is standard output", 0},
        {"html", KEY_HTML, "FILE", 0, "also write a page, with pictures and the annotated source",
         0},
        {0}};
    static const struct argp argp = {
        .options = options,
        .parser = parse_option,
        .children = building_options,
        .args_doc = "FILE.cu [FILE...] [ARGUMENT...]\nPROGRAM [ARGUMENT...]",
        .doc =
            "Runs a CUDA program's optimised code in the simulator, counts what each line does to "
            "the GPU, names what is slow, and estimates each kernel's time. Of a long launch it "
            "runs "
            "only a sample. It needs no GPU. It does not look for races: "
            "gpulab run does. Options come before the files.\vExamples:\n"
            "  gpulab profile gallery/slow/transpose.cu\n"
            "  gpulab profile --html profile.html -D TILE=16 mine.cu 1000\n\n"
            "Exit status: as for gpulab run, but 0 if blocks were sampled."};

    const struct counts_file counts = counts_open();
    struct profile_request request = {0};
    argp_parse(&argp, argc, argv, ARGP_IN_ORDER | ARGP_LONG_ONLY, NULL, &request);
    const char *const program = request.building.words.items[0];
    warn_of_late_options(&request.building.words);
    const bool output_is_taken =
        is_standard_output(request.json) || is_standard_output(request.html);
    int status = run_program(&request, counts.path, output_is_taken);

    char *const text = counts_read(counts);
    json_t *const launches = launches_in(text);
    json_t *const timeline = timeline_in(text);
    free(text);
    for (size_t i = 0; i < json_array_size(launches); i++)
        add_findings(json_array_get(launches, i));
    if (json_array_size(launches) == 0 && status == STATUS_OK)
        complain("%s launched no kernel", intern(program));
    const bool has_run = json_array_size(launches) > 0 || status == STATUS_OK;
    if (!output_is_taken) {
        print_timeline(timeline);
        print_profile(launches);
    }
    if (request.html && has_run)
        save_profile_page(launches, timeline, program, request.html);
    if (request.json && has_run)
        draft_save_json(json_pack("{s:s, s:i, s:O, s:O}", "format", "gpulab-profile", "version", 1,
                                  "launches", launches, "timeline", timeline),
                        request.json);
    fflush(stdout);
    status = status_after(launches, status);
    json_decref(launches);
    json_decref(timeline);
    return (enum status)status;
}
