#include "toolchain/nvcc_line.h"

#include "base/output.h"
#include "base/patterns.h"
#include "toolchain/toolkit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum action {
    /* These take no value. */
    SET_GOAL,
    COMPILE_RELOCATABLE,
    LIST_USER_HEADERS,
    WRITE_RULES,
    WRITE_USER_RULES,
    ADD_PHONIES,
    DEBUG_HOST,
    BE_VERBOSE,
    RUN_DRY,
    RUN_PROGRAM,
    FORWARD_UNKNOWN,
    SILENCE,
    IGNORE,

    /* These take one. */
    IGNORE_VALUE,
    FOR_NVCC,
    FOR_PREPROCESSOR,
    FOR_HOST,
    FOR_LINKER,
    LIBRARY,
    LIBRARY_FOLDER,
    OUTPUT,
    OUTPUT_FOLDER,
    LANGUAGE,
    STANDARD,
    RELOCATE,
    ARCHITECTURE,
    DEFAULT_STREAM,
    RULE_PATH,
    RULE_TARGET,
    OPTIONS_FILE,
    PROGRAM_ARGUMENTS
};

/* An option that is not here is passed to nvcc as it is, so it must take no value, or have it after
   =. The checks need each access on its own line, which is why those that optimise are ignored. */
static const struct nvcc_option {
    const char *names;
    enum action action;
    int detail; /* a goal, or a kind of preprocessing */
} known_options[] = {
    {"-c --compile -dw --device-w", SET_GOAL, MAKE_OBJECTS},
    {"-link --link", SET_GOAL, MAKE_PROGRAM},
    {"-shared --shared", SET_GOAL, MAKE_SHARED_LIBRARY},
    {"-lib --lib", SET_GOAL, MAKE_ARCHIVE},
    {"-dlink --device-link", SET_GOAL, LINK_DEVICE_CODE},
    {"-M --generate-dependencies", SET_GOAL, LIST_HEADERS},
    {"-E --preprocess", SET_GOAL, PREPROCESS},
    {"-ptx --ptx -cubin --cubin -fatbin --fatbin -cuda --cuda -optix-ir --optix-ir -ltoir --ltoir",
     SET_GOAL, MAKE_DEVICE_CODE},
    {"-V --version", SET_GOAL, TELL_VERSION},
    {"-arch-ls --list-gpu-arch", SET_GOAL, TELL_ARCHITECTURES},
    {"-code-ls --list-gpu-code", SET_GOAL, TELL_GPU_CODES},
    {"-h --help", SET_GOAL, TELL_OPTIONS},
    {"-dc --device-c", COMPILE_RELOCATABLE, 0},
    {"-MM --generate-nonsystem-dependencies", LIST_USER_HEADERS, 0},
    {"-MD --generate-dependencies-with-compile", WRITE_RULES, 0},
    {"-MMD --generate-nonsystem-dependencies-with-compile", WRITE_USER_RULES, 0},
    {"-MP --generate-dependency-targets", ADD_PHONIES, 0},
    {"-g --debug", DEBUG_HOST, 0},
    {"-v --verbose", BE_VERBOSE, 0},
    {"-dryrun --dryrun", RUN_DRY, 0},
    {"-run --run", RUN_PROGRAM, 0},
    {"-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler -forward-unknown-opts "
     "--forward-unknown-opts",
     FORWARD_UNKNOWN, 0},
    {"-w --disable-warnings", SILENCE, 0},
    {"-G --device-debug -lineinfo --generate-line-info -m64 --m64 -pg --profile -keep --keep "
     "-save-temps --save-temps -src-in-ptx --source-in-ptx -res-usage --resource-usage -dlto "
     "--dlto "
     "-no-compress --no-compress -nodlink --no-device-link -Wno-deprecated-gpu-targets "
     "--Wno-deprecated-gpu-targets -forward-unknown-to-host-linker "
     "--forward-unknown-to-host-linker "
     "-allow-unsupported-compiler --allow-unsupported-compiler",
     IGNORE, 0},
    {"-O --optimize -dopt --dopt -m --machine -ccbin --compiler-bindir -t --threads -cudart "
     "--cudart "
     "-cudadevrt --cudadevrt -keep-dir --keep-dir -Werror --Werror -Xptxas --ptxas-options "
     "-Xnvlink "
     "--nvlink-options -Xfatbin --fatbin-options -Xarchive --archive-options -split-compile "
     "--split-compile -target-dir --target-directory -time --time -compress-mode --compress-mode",
     IGNORE_VALUE, 0},
    {"-maxrregcount --maxrregcount -ftz --ftz -prec-div --prec-div -prec-sqrt --prec-sqrt -fmad "
     "--fmad -Xcudafe -diag-suppress --diag-suppress -diag-warn --diag-warn -diag-error "
     "--diag-error -ftemplate-depth --ftemplate-depth",
     FOR_NVCC, 0},
    {"-D --define-macro", FOR_PREPROCESSOR, DEFINE},
    {"-U --undefine-macro", FOR_PREPROCESSOR, UNDEFINE},
    {"-I --include-path", FOR_PREPROCESSOR, USER_FOLDER},
    {"-isystem --system-include", FOR_PREPROCESSOR, SYSTEM_FOLDER},
    {"-include --pre-include", FOR_PREPROCESSOR, FIRST_HEADER},
    {"-Xcompiler --compiler-options", FOR_HOST, 0},
    {"-Xlinker --linker-options", FOR_LINKER, 0},
    {"-l --library", LIBRARY, 0},
    {"-L --library-path", LIBRARY_FOLDER, 0},
    {"-o --output-file", OUTPUT, 0},
    {"-odir --output-directory", OUTPUT_FOLDER, 0},
    {"-x --x", LANGUAGE, 0},
    {"-std --std", STANDARD, 0},
    {"-rdc --relocatable-device-code", RELOCATE, 0},
    {"-arch --gpu-architecture -code --gpu-code -gencode --generate-code", ARCHITECTURE, 0},
    {"-default-stream --default-stream", DEFAULT_STREAM, 0},
    {"-MF --dependency-output", RULE_PATH, 0},
    {"-MT --dependency-target-name", RULE_TARGET, 0},
    {"-optf --options-file", OPTIONS_FILE, 0},
    {"-run-args --run-args", PROGRAM_ARGUMENTS, 0}};

struct line_reader {
    struct nvcc_line line;
    const char *toolkit;
    struct list unknown;
    bool forwards_unknown;
    unsigned depth; /* of files of options */
};

static void read_words(struct line_reader *reader, struct list words);

/* ---- Values ---- */

/* Splits at separators that stand outside quotes and after no backslash. With `unquotes`, it drops
   the quotes and backslashes, as a shell does. */
static struct list split_quoted(const char *text, const char *separators, bool unquotes)
{
    struct list pieces = {0};
    char *piece = keep(strlen(text) + 1);
    char *next = piece;
    const char *const quotes = unquotes ? "\"'" : "\"";
    for (int quote = 0;; text++) {
        if (!*text || (!quote && strchr(separators, *text))) {
            if (next > piece)
                list_add(&pieces, piece);
            piece = ++next;
            if (!*text)
                return pieces;
        } else if (*text == '\\' && text[1] && (unquotes || text[1] == ',') && quote != '\'') {
            *next++ = *++text;
        } else if (*text == quote || (!quote && strchr(quotes, *text))) {
            quote = quote ? 0 : *text;
            if (!unquotes)
                *next++ = *text;
        } else {
            *next++ = *text;
        }
    }
}

static const char *own_path_for(const struct line_reader *reader, const char *path)
{
    return reader->toolkit ? in_place_of_usual_toolkit(reader->toolkit, path) : path;
}

/* Any card will do. The newest that is named decides among the simulator's three. */
static void note_architecture(struct build_options *options, const char *value)
{
    const struct list numbers = all_matches(value, "(sm|compute|lto)_([0-9]+)", 2);
    const bool had_wgmma = options->capability == 90 && !options->is_portable;
    FOR_EACH (const char, number, numbers) {
        const unsigned long named = strtoul(number, NULL, 10);
        const unsigned capability = named >= 90 ? 90 : named >= 80 ? 80 : 75;
        options->capability = capability > options->capability ? capability : options->capability;
    }
    options->is_portable =
        numbers.count ? !had_wgmma && !strstr(value, "_90a") : options->is_portable;
}

static enum language language_named(const char *name)
{
    if (strcmp(name, "cu") == 0)
        return ALL_CUDA;
    if (strcmp(name, "c") != 0 && strcmp(name, "c++") != 0)
        fail(STATUS_USAGE, "-x takes c, c++ or cu, not '%s'", intern(name));
    return name[1] ? ALL_CPLUSPLUS : ALL_C;
}

/* Left out are the flags that would undo the checks, or that only a build for speed needs. */
static void add_host_flag(struct nvcc_line *line, const char *flag)
{
    if (has_match(flag, "^-(O|g|s$|pie$|no-pie$|static|std=.*\\+\\+|f(no-)?(lto|pi[ce]|PI[CE])|"
                        "fsanitize=.*(address|thread|leak))"))
        return;
    if (strcmp(flag, "-shared") == 0) {
        line->goal = line->goal == MAKE_PROGRAM ? MAKE_SHARED_LIBRARY : line->goal;
        return;
    }
    if (has_match(flag, "^-(Wl,|[lL]|rdynamic|-coverage|fprofile)"))
        list_add(&line->inputs, flag);
    if (!has_match(flag, "^-(Wl,|[lL]|rdynamic)"))
        list_add(&line->options.host_flags, flag);
}

static void read_options_file(struct line_reader *reader, const char *path)
{
    enum { DEEPEST = 15 };
    struct draft text;
    if (!draft_load(&text, path, SIZE_MAX))
        fail(STATUS_USAGE, "cannot read the options in %s: %s", intern(path), strerror(errno));
    if (++reader->depth > DEEPEST)
        fail(STATUS_USAGE, "the options in %s include themselves", intern(path));
    read_words(reader, split_quoted(keep_string(text.bytes), " \t\r\n", true));
    reader->depth--;
}

/* One item of an option whose value is a list. */
static void take_item(struct line_reader *reader, const struct nvcc_option *option,
                      const char *item)
{
    struct nvcc_line *const line = &reader->line;
    const enum preprocessing kind = (enum preprocessing)option->detail;
    const struct list for_shell = split_quoted(item, " \t", true);
    if (option->action == FOR_PREPROCESSOR)
        add_preprocessor_flag(&line->options, kind,
                              kind == DEFINE ? item : own_path_for(reader, item));
    else if (option->action == LIBRARY)
        list_add(&line->inputs, keep_text("-l%s", item));
    else if (option->action == LIBRARY_FOLDER)
        list_add(&line->inputs, keep_text("-L%s", own_path_for(reader, item)));
    else if (option->action == OPTIONS_FILE)
        read_options_file(reader, item);
    else if (option->action == PROGRAM_ARGUMENTS)
        list_extend(&line->program_arguments, for_shell);
    FOR_EACH (const char, word, for_shell) {
        if (option->action == FOR_HOST)
            add_host_flag(line, word);
        else if (option->action == FOR_LINKER)
            list_add(&line->inputs, keep_text("-Wl,%s", word));
    }
}

static void take_value(struct line_reader *reader, const struct nvcc_option *option,
                       const char *name, const char *value)
{
    struct nvcc_line *const line = &reader->line;
    switch (option->action) {
    case IGNORE_VALUE:
        break;
    case FOR_NVCC:
        ADD_WORDS(&line->options.nvcc_flags, name, value);
        break;
    case OUTPUT:
        line->output = value;
        break;
    case OUTPUT_FOLDER:
        line->output_folder = value;
        break;
    case LANGUAGE:
        line->options.language = language_named(value);
        break;
    case STANDARD:
        line->options.standard = value;
        break;
    case RELOCATE:
        line->options.relocatable = strcmp(value, "true") == 0;
        break;
    case ARCHITECTURE:
        note_architecture(&line->options, value);
        break;
    case DEFAULT_STREAM:
        if (strcmp(value, "per-thread") == 0)
            add_preprocessor_flag(&line->options, DEFINE, "CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
        break;
    case RULE_PATH:
        line->rule_path = value;
        break;
    case RULE_TARGET:
        line->rule.target = value;
        break;
    default: {
        const struct list items = split_quoted(value, ",", false);
        FOR_EACH (const char, item, items)
            take_item(reader, option, item);
    }
    }
}

static void take_switch(struct line_reader *reader, const struct nvcc_option *option)
{
    struct nvcc_line *const line = &reader->line;
    const enum action action = option->action;
    const enum nvcc_goal goal = action == SET_GOAL              ? (enum nvcc_goal)option->detail
                                : action == COMPILE_RELOCATABLE ? MAKE_OBJECTS
                                : action == LIST_USER_HEADERS   ? LIST_HEADERS
                                                                : MAKE_PROGRAM;
    line->goal = goal > line->goal ? goal : line->goal; /* with -shared -c, it only compiles */
    line->options.relocatable |= action == COMPILE_RELOCATABLE;
    line->options.debugs_host |= action == DEBUG_HOST;
    line->writes_rules |= action == WRITE_RULES || action == WRITE_USER_RULES;
    line->rule.skips_libraries |= action == LIST_USER_HEADERS || action == WRITE_USER_RULES;
    line->rule.adds_phonies |= action == ADD_PHONIES;
    line->is_verbose |= action == BE_VERBOSE || action == RUN_DRY;
    line->is_dry_run |= action == RUN_DRY;
    line->runs_program |= action == RUN_PROGRAM;
    reader->forwards_unknown |= action == FORWARD_UNKNOWN;
    if (action == SILENCE) {
        list_add(&line->options.nvcc_flags, "-w");
        list_add(&line->options.host_flags, "-w");
    }
}

/* ---- Words ---- */

static const struct nvcc_option *option_named(const char *name)
{
    const char *const wanted = keep_text(" %s ", name);
    for (size_t i = 0; i < COUNT_OF(known_options); i++)
        if (strstr(keep_text(" %s ", known_options[i].names), wanted))
            return &known_options[i];
    return NULL;
}

/* A value follows =, or is the next word. After a few single letters it may also follow at once. */
static void read_words(struct line_reader *reader, struct list words)
{
    FOR_EACH (const char, word, words) {
        if (*word == '@' && is_file(word + 1)) {
            read_options_file(reader, word + 1);
            continue;
        }
        if (*word != '-') {
            list_add(&reader->line.inputs, word);
            continue;
        }
        const size_t length = strcspn(word, "=");
        const char *name = keep_text("%.*s", (int)length, word);
        const char *value = word[length] ? word + length + 1 : NULL;
        if (!option_named(name) && has_match(word, "^-([DUIlLoO]|[tm][0-9]|isystem)")) {
            name = starts_with(word, "-isystem") ? "-isystem" : keep_text("%.2s", word);
            value = word + strlen(name);
        }
        const struct nvcc_option *const option = option_named(name);
        if (!option)
            list_add(&reader->unknown, word);
        else if (option->action < IGNORE_VALUE)
            take_switch(reader, option);
        else if (value || word_at + 1 < words.count)
            take_value(reader, option, name, value ? value : words.items[++word_at]);
        else
            fail(STATUS_USAGE, "%s needs a value", intern(name));
    }
}

struct nvcc_line read_nvcc_line(struct list words, const char *toolkit)
{
    struct line_reader reader = {.toolkit = toolkit};
    read_words(&reader, words);
    if (!reader.line.options.capability)
        reader.line.options.capability = capability_of_named_card();
    FOR_EACH (const char, flag, reader.unknown) {
        const bool is_hosts =
            has_match(flag, "^-([fmWg]|pthread|pedantic|rdynamic|pipe|-coverage)") &&
            !has_match(flag, "^-W(ext-lambda|default-stream|missing-launch)");
        if (reader.forwards_unknown && is_hosts)
            add_host_flag(&reader.line, flag);
        else
            list_add(&reader.line.options.nvcc_flags, flag);
    }
    return reader.line;
}
