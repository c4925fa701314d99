#include "toolchain/compile.h"

#include "base/output.h"
#include "base/patterns.h"
#include "toolchain/cache.h"
#include "toolchain/compilers.h"
#include "toolchain/headers.h"
#include "toolchain/instrument.h"
#include "toolchain/kit.h"
#include "toolchain/lacking.h"
#include "toolchain/paths.h"
#include "toolchain/scratch.h"
#include "toolchain/tool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool is_source_name(const char *path)
{
    return has_match(path, "\\.(cu|cpp|cc|cxx|c)$");
}

void require_plain_text(const char *path)
{
    struct draft text;
    if (!draft_load(&text, path, SIZE_MAX))
        fail(STATUS_USAGE, "cannot read %s: %s", intern(path), strerror(errno));
    if (strlen(text.bytes) < text.length)
        fail(STATUS_USAGE, "%s is not plain text. If it is UTF-16, save it as UTF-8.",
             intern(path));
    free(text.bytes);
}

/* ---- Choosing the compiler ---- */

struct list cuda_header_flags(const struct build_options *options)
{
    if (!options->gpu && !simulator_uses_nvcc())
        return WORDS("-isystem", in_kit("sim/include"));
    struct list flags = setting_words("CUDA_INCLUDES");
    if (flags.count >= 2) /* where CUDA 13 keeps CUB and Thrust */
        ADD_WORDS(&flags, "-isystem", keep_text("%s/cccl", (const char *)flags.items[1]));
    return flags;
}

static struct compiled run_host_compiler(const struct compile_job *job, struct list words)
{
    const char *const list = job_file(job, "host-only.d");
    list_extend(&words, preprocessor_words(job->options));
    ADD_WORDS(&words, "-c", "-o", job->object, "-MD", "-MF", list, "-MT", "object", job->source);
    const struct said said = tool_run(words);
    struct compiled compiled = {.status = said.worked ? STATUS_OK : STATUS_USAGE,
                                .messages = said.text};
    add_headers_from(&compiled.headers, list);
    if (!said.worked && !job->options->gpu)
        lacks_header(&compiled, job->source);
    return compiled;
}

static struct compiled compile_host_code(const struct compile_job *job, bool is_c)
{
    const char *const language = is_c ? "c" : "c++";
    if (job->options->gpu)
        return compile_for_gpu(job, language);
    struct list words = TOOL("SIM_CXX", "-x", language);
    if (!is_c)
        list_add(&words, standard_flag(job->options, "gnu"));
    list_extend(&words, flags_for_gcc(job->options));
    list_extend(&words, cuda_header_flags(job->options));
    const struct compiled compiled = run_host_compiler(job, words);
    if (compiled.status == STATUS_OK)
        watch_library_calls(job->object, (struct list){0});
    return compiled;
}

static struct compiled compile_cuda(const struct compile_job *job)
{
    if (job->options->gpu)
        return compile_for_gpu(job, "cu");
    return simulator_uses_nvcc() ? compile_with_nvcc(job) : compile_with_clang(job);
}

static struct compiled compile_in_its_language(const struct compile_job *job)
{
    const enum language language = job->options->language;
    const bool is_cplusplus = has_match(job->source, "\\.(cpp|cc|cxx)$");
    if (language == ALL_CUDA)
        return compile_cuda(job);
    if (language == ALL_CPLUSPLUS || (language == BY_SUFFIX && is_cplusplus))
        return compile_host_code(job, false);
    if (language == ALL_C || has_match(job->source, "\\.c$"))
        return compile_host_code(job, true);

    /* A C++ file may hold kernels. One that holds none may use CUDA's names for its own ends. */
    const struct compiled as_cuda = compile_cuda(job);
    if (as_cuda.status == STATUS_OK || !is_cplusplus)
        return as_cuda;
    const struct compiled for_host = compile_host_code(job, false);
    return for_host.status == STATUS_OK ? for_host : as_cuda;
}

/* ---- Paths ---- */

static struct build_options with_whole_paths(const struct build_options *options)
{
    struct build_options whole = *options;
    whole.preprocessor = (struct list){0};
    FOR_EACH (const struct preprocessor_flag, flag, options->preprocessor) {
        const bool is_header = flag->kind == FIRST_HEADER && is_file(flag->value);
        add_preprocessor_flag(&whole, flag->kind,
                              names_folder(flag) ? whole_folder(flag->value)
                              : is_header        ? whole_path(flag->value)
                                                 : flag->value);
    }
    return whole;
}

static const char *with_folder_as_typed(const char *messages, const char *typed)
{
    const char *const whole = whole_folder(typed);
    if (!*messages || *typed == '/' || strcmp(whole, "/") == 0)
        return messages;
    return with_matches_replaced(messages, keep_text("(^|[ \"'(])(%s/)", literal_pattern(whole)), 2,
                                 strcmp(typed, ".") == 0 ? "" : keep_text("%s/", typed));
}

/* ---- Through the cache ---- */

static struct cache_slot slot_for(const struct compile_job *job, struct list command)
{
    const struct build_options *const options = job->options;
    ADD_WORDS(&command, options->uses_whole_paths ? "" : working_folder(), job->source,
              options->gpu ? options->gpu : simulator_compiler(),
              options->standard ? options->standard : "",
              keep_text("%u %s %u %d %d %d %zu", options->capability,
                        simulated_architecture(options), counting_capability(options),
                        (int)options->language, options->relocatable, options->debugs_host,
                        options->host_flags.count));
    list_extend(&command, options->host_flags);
    list_extend(&command, options->nvcc_flags);
    list_extend(&command, preprocessor_words(options));
    struct list folders = WORDS(directory_of(job->source));
    FOR_EACH (const struct preprocessor_flag, flag, options->preprocessor)
        if (names_folder(flag))
            list_add(&folders, flag->value);
    return cache_slot_for(command, job->source, folders);
}

/* With no words in `command`, the file's language decides on the compiler. */
static struct compiled compile(struct list command, const struct build_options *given,
                               const char *source, const char *object)
{
    const bool is_whole = given->uses_whole_paths;
    const struct build_options options = is_whole ? with_whole_paths(given) : *given;
    const char *const folder = scratch_folder();
    const struct compile_job job = {&options, is_whole ? whole_path(source) : source, folder,
                                    keep_text("%s/object.o", folder)};
    const struct cache_slot slot = slot_for(&job, command);
    struct compiled compiled;
    if (!cache_fetch(&slot, object, &compiled)) {
        compiled = command.count ? run_host_compiler(&job, command) : compile_in_its_language(&job);
        list_add(&compiled.headers, job.source);
        if (compiled.status == STATUS_OK) {
            cache_store(&slot, job.object, &compiled);
            const struct draft bytes = draft_of_file(job.object);
            write_plainly(object, bytes.bytes, bytes.length, DEFFILEMODE);
            free(bytes.bytes);
        }
    }
    remove_tree(folder);
    if (is_whole)
        compiled.messages = with_folder_as_typed(
            with_folder_as_typed(compiled.messages, directory_of(source)), ".");
    return compiled;
}

struct compiled compile_file(const struct build_options *options, const char *source,
                             const char *object)
{
    return compile((struct list){0}, options, source, object);
}

struct compiled compile_plain_c(struct list command, const struct build_options *options,
                                const char *source, const char *object)
{
    return compile(command, options, source, object);
}
