#include "student/run/program.h"

#include "base/output.h"
#include "base/patterns.h"
#include "base/text.h"
#include "toolchain/compile.h"
#include "toolchain/kit.h"
#include "toolchain/link.h"
#include "toolchain/scratch.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool environment_asks_for_simulator(void)
{
    const char *const value = getenv("SIM");
    return value && strcmp(value, "1") == 0;
}

static void announce(const struct building *building, const char *files, const char *gpu_name)
{
    if (gpu_name)
        fprintf(stderr, "run: %s, on %s\n", files, gpu_name);
    else
        fprintf(stderr, "run: %s, in the simulator. %s\n", files,
                building->is_for_profile ? "It counts what the kernels do, and looks for no races."
                                         : "It checks the program, and measures no time.");
}

/* ---- A program that is built already ---- */

static bool holds(const struct draft *file, const char *text)
{
    return memmem(file->bytes, file->length, text, strlen(text)) != NULL;
}

/* Returns if the file is no program. */
static void run_if_built(const struct building *building)
{
    const char *const path = building->words.items[0];
    if (!is_file(path) || (is_source_name(path) && !building->is_built))
        return;
    const struct draft file = draft_of_file(path);
    const bool is_program = starts_with(file.bytes, ELFMAG) || starts_with(file.bytes, "#!");
    const bool is_simulated = holds(&file, "/libgpulab-sim.so");
    const bool is_for_gpu = holds(&file, ".nv_fatbin") && !is_simulated;
    free(file.bytes);
    if (!is_program && !building->is_built)
        return;
    if (access(path, X_OK) != 0)
        fail(STATUS_USAGE, "%s is neither a source file nor a program that can be run",
             intern(path));
    if (building->options.preprocessor.count || building->libraries.count)
        fail(STATUS_USAGE, "%s is built already, so -I, -D and -l cannot change it", intern(path));

    const struct found_gpu gpu =
        is_for_gpu && !building->simulates ? find_gpu() : (struct found_gpu){0};
    if (is_for_gpu && !gpu.target)
        fail(building->simulates ? STATUS_USAGE : STATUS_NO_GPU,
             "%s was built for a GPU, so the simulator cannot run it. Clean its build and build it "
             "again under gpulab env, as in: gpulab env make",
             intern(path));
    if (is_for_gpu || is_simulated)
        announce(building, path, gpu.name);
    struct list words = building->words;
    words.items[0] = keep_text("%s%s", strchr(path, '/') ? "" : "./", path);
    become_program(words);
}

/* ---- A program from its sources ---- */

static const char *source_at(const char *name)
{
    /* The gallery's programs go by their short names too, from any folder. */
    const char *const in_gallery = first_match(name, "^(\\./)?(labs/)?gallery/(.*)", 3);
    const char *const shipped = in_gallery ? in_kit(keep_text("labs/gallery/%s", in_gallery)) : "";
    const char *const path = !is_file(name) && is_file(shipped) ? shipped : name;
    if (!is_file(path))
        fail(STATUS_USAGE, "%s: there is no such file", intern(path));
    require_plain_text(path);
    return path;
}

/* make gives its list of files as one word. */
static struct list first_sources(const char *word)
{
    const struct list listed = split_at(word, " \t\n");
    if (!listed.count)
        fail(STATUS_USAGE, "name the program, as in: make run FILE=mine.cu");
    struct list sources = !is_file(word) && is_source_name(listed.items[0]) ? listed : WORDS(word);
    for (size_t i = 0; i < sources.count; i++)
        sources.items[i] = keep_text("%s", source_at(sources.items[i]));
    return sources;
}

static const char *object_of(const struct building *building, const char *source)
{
    const char *const object = keep_text("%s/object.o", scratch_folder());
    const struct compiled compiled = compile_file(&building->options, source, object);
    fputs(compiled.messages, stderr);
    if (compiled.status != STATUS_OK)
        exit((int)compiled.status);
    return object;
}

static struct said link_objects(const struct building *building, struct list objects,
                                const char *program)
{
    struct list inputs = {0};
    list_extend(&inputs, objects);
    list_extend(&inputs, building->libraries);
    return building->options.gpu ? link_for_gpu(&building->options, program, inputs)
                                 : link_for_simulator(program, inputs, false);
}

static bool next_is_source(const struct list *words, size_t next)
{
    return next < words->count && is_source_name(words->items[next]);
}

/* Source files that come next are parts of the program, unless it is whole without them: then they
   are its arguments. Gives the place of the first argument among the words. */
static size_t build(const struct building *building, const struct list *sources,
                    const char *program)
{
    const struct list *const words = &building->words;
    struct list objects = {0};
    FOR_EACH (const char, source, *sources)
        list_add(&objects, object_of(building, source));
    size_t next = 1;

    /* The linker does not see what relocatable device code lacks. */
    const bool must_go_on = building->options.relocatable && next_is_source(words, next);
    struct said linked = must_go_on ? (struct said){0} : link_objects(building, objects, program);
    if (!linked.worked && next_is_source(words, next)) {
        while (next_is_source(words, next))
            list_add(&objects, object_of(building, source_at(words->items[next++])));
        next += next < words->count && strcmp(words->items[next], "--") == 0;
        linked = link_objects(building, objects, program);
    }
    fputs(linked.text, stderr);
    if (!linked.worked)
        exit(STATUS_USAGE);
    return next;
}

static void keep_program(const char *program, const char *source, bool for_gpu)
{
    const char *const stem = with_matches_replaced(basename(source), "\\.[^.]*$", 0, "");
    const char *const kept = keep_text("./%s-%s", stem, for_gpu ? "gpu" : "sim");
    const struct draft bytes = draft_of_file(program);
    unlink(kept);
    write_plainly(kept, bytes.bytes, bytes.length, ACCESSPERMS);
    free(bytes.bytes);
    fprintf(stderr, "run: the program is kept. To debug its host code: gdb %s\n",
            keep_string(shell_word(kept)));
}

void build_and_run(struct building building)
{
    building.simulates |= environment_asks_for_simulator();
    scratch_open();
    run_if_built(&building);

    const struct list sources = first_sources(building.words.items[0]);
    const struct found_gpu gpu = building.simulates ? (struct found_gpu){0} : find_gpu();
    building.options.gpu = gpu.target;
    if (!building.options.capability && !building.is_for_profile)
        building.options.capability = capability_of_named_card();
    building.options.debugs_host = building.keeps_program;
    char *names = NULL;
    FOR_EACH (const char, source, sources)
        text_append(&names, " ", "%s", source);
    announce(&building, keep_string(names), gpu.name);

    const char *const program = keep_text("%s/program", scratch_root());
    struct list command = WORDS(program);
    for (size_t i = build(&building, &sources, program); i < building.words.count; i++)
        list_add(&command, building.words.items[i]);
    if (building.keeps_program)
        keep_program(program, sources.items[0], gpu.target != NULL);
    become_program(command);
}
