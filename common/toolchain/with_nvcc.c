/* Compiling with nvcc. For the simulator it makes the object with unoptimised PTX, and beside that
   optimised PTX, which goes through ptxas as in a build for a GPU. Only ptxas knows a kernel's
   registers, and whether its shared memory and inline PTX are right. */
#include "base/output.h"
#include "base/patterns.h"
#include "toolchain/compilers.h"
#include "toolchain/device_code.h"
#include "toolchain/headers.h"
#include "toolchain/instrument.h"
#include "toolchain/kit.h"
#include "toolchain/lacking.h"
#include "toolchain/link.h"
#include "toolchain/paths.h"
#include "toolchain/scratch.h"
#include "toolchain/tool.h"

#include <stdlib.h>
#include <string.h>

/* ---- The command ---- */

static const char *value_for_nvcc(const struct build_options *options,
                                  const struct preprocessor_flag *flag)
{
    if (names_folder(flag))
        return plain_folder(flag->value);
    if (flag->kind == FIRST_HEADER)
        return plain_file(flag->value, !options->gpu);
    /* Once for nvcc's own reading of a list, and once more for its shell. */
    const char *const for_shell = with_matches_replaced(flag->value, "()[\\$`]", 1, "\\\\\\");
    return with_matches_replaced(for_shell, "(),", 1, "\\");
}

static const char *relocatable_flag(const struct build_options *options)
{
    return options->relocatable ? "-rdc=true" : "-rdc=false";
}

static struct list source_words(const struct compile_job *job, const char *language,
                                struct list host_flags)
{
    const struct build_options *const options = job->options;
    struct list words = WORDS(relocatable_flag(options));
    list_extend(&words, options->nvcc_flags);
    FOR_EACH (const struct preprocessor_flag, flag, options->preprocessor)
        ADD_WORDS(&words, preprocessor_option(flag->kind), value_for_nvcc(options, flag));
    FOR_EACH (const char, flag, host_flags)
        ADD_WORDS(&words, "-Xcompiler", flag);
    ADD_WORDS(&words, "-x", language, plain_file(job->source, !options->gpu));
    return words;
}

static struct list nvcc_words(const char *flags_setting, struct list input, struct list output)
{
    struct list words = tool_words("NVCC", setting_words(flags_setting));
    list_extend(&words, input);
    list_extend(&words, output);
    return words;
}

static struct list object_words(const struct compile_job *job)
{
    return WORDS("-c", "-o", job->object, "-MD", "-MF", job_file(job, "headers.d"), "-MT",
                 "object");
}

static struct compiled compiled_from(const struct compile_job *job, struct said said)
{
    struct compiled compiled = {.status = said.worked ? STATUS_OK : STATUS_USAGE,
                                .messages = said.text};
    add_headers_from(&compiled.headers, job_file(job, "headers.d"));
    return compiled;
}

struct compiled compile_for_gpu(const struct compile_job *job, const char *language)
{
    const struct build_options *const options = job->options;
    struct list input = source_words(job, language, options->host_flags);
    list_add(&input, gpu_flag(options));
    if (options->standard)
        list_add(&input, keep_text("-std=%s", options->standard));
    if (options->debugs_host)
        list_add(&input, "-g");
    return compiled_from(job, tool_run(nvcc_words("NVCC_FLAGS", input, object_words(job))));
}

/* ---- For the simulator ---- */

/* Leaves optimised.ptx in the job's folder, and gives what nvcc and ptxas said. */
static struct said build_optimised(const struct compile_job *job, struct list input)
{
    const char *const language_of = simulated_architecture(job->options);
    const char *const counted_on = simulated_capability(job->options) == 90
                                       ? language_of
                                       : keep_text("%u", counting_capability(job->options));
    const char *const ptx = job_file(job, "optimised.ptx");
    const struct said compiling = tool_run(nvcc_words(
        "SIM_NVCC_FLAGS", input,
        WORDS(keep_text("-arch=compute_%s", language_of), "-w", "-lineinfo", "-ptx", "-o", ptx)));
    if (!compiling.worked)
        return compiling;

    /* ptxas cannot read every file's name, so it gets no lines. */
    struct draft bare;
    draft_open(&bare);
    const struct list lines = split_at(bytes_at(ptx), "\n");
    FOR_EACH (const char, line, lines) {
        const char *const start = line + strspn(line, " \t");
        if (!starts_with(start, ".file") && !starts_with(start, ".loc\t") &&
            !starts_with(start, ".loc "))
            fprintf(bare.stream, "%s\n", line);
    }
    draft_close(&bare);
    write_plainly(job_file(job, "bare.ptx"), bare.bytes, bare.length, DEFFILEMODE);
    free(bare.bytes);
    return tool_run(
        nvcc_words("SIM_NVCC_FLAGS", job->options->nvcc_flags,
                   WORDS(keep_text("-gencode=arch=compute_%s,code=sm_%s", counted_on, counted_on),
                         relocatable_flag(job->options), "-w", "-cubin", "-Xptxas", "-v", "-o",
                         job_file(job, "optimised.cubin"), job_file(job, "bare.ptx"))));
}

struct resources {
    const char *facts, *objections;
};

/* The ptxas of CUDA 12 may let too much shared memory through, and then the launch fails. */
static struct resources resources_in(const char *ptxas_said, const char *source)
{
    struct resources resources = {FROM_NVCC " 1\n", ""};
    const char *kernel = NULL;
    const struct list lines = split_at(ptxas_said, "\n");
    FOR_EACH (const char, line, lines) {
        if (strstr(line, "Compiling entry function"))
            kernel = first_match(line, "'([^']*)'", 1);
        const char *const registers =
            kernel && strstr(line, "Used") ? first_match(line, "Used ([0-9]+) reg", 1) : NULL;
        if (!registers)
            continue;
        resources.facts = keep_text("%s%s %s\n", resources.facts, kernel, registers);
        const char *const shared = first_match(line, "([0-9]+) bytes smem", 1);
        const unsigned long bytes = shared ? strtoul(shared, NULL, 10) : 0;
        if (bytes > STATIC_SHARED_LIMIT)
            resources.objections =
                keep_text("%s%s", resources.objections, too_much_shared(source, kernel, bytes));
        kernel = NULL;
    }
    return resources;
}

static const char *kept_file(const char *folder, const char *pattern)
{
    const struct list names = names_in(folder);
    FOR_EACH (const char, name, names)
        if (has_match(name, pattern))
            return bytes_at(keep_text("%s/%s", folder, name));
    fail(STATUS_SYSTEM, "nvcc left no file that matches %s", pattern);
}

/* The bundle takes the place of the fat binary. */
static void put_in_object(const struct compile_job *job, struct ptx_bundle bundle)
{
    const bool relocatable = job->options->relocatable;
    write_bundle(job_file(job, "bundle"), bundle);
    struct list flags =
        WORDS(keep_text("--update-section=%s=%s", relocatable ? "__nv_relfatbin" : ".nv_fatbin",
                        job_file(job, "bundle")));
    list_extend(&flags, mark_for_device_code(job->options, job->object, bundle.checked));
    watch_library_calls(job->object, flags);
}

static void fail_with(struct compiled *compiled, const char *messages)
{
    compiled->status = STATUS_USAGE;
    compiled->messages = keep_text("%s%s", compiled->messages, demangled(messages));
}

static struct compiled compile_as_asked(const struct compile_job *job)
{
    const struct build_options *const options = job->options;
    const char *const architecture = simulated_architecture(options);
    struct list input = source_words(job, "cu", flags_for_gcc(options));
    list_add(&input, standard_flag(options, "c"));
    const char *const kept = job_file(job, "kept");
    make_directories(kept);
    struct list output = object_words(job);
    ADD_WORDS(&output, "-G", "--no-compress", "--keep", "--keep-dir", kept, "-gencode",
              keep_text("arch=compute_%s,code=compute_%s", architecture, architecture));

    const struct tool checked = tool_start(nvcc_words("SIM_NVCC_FLAGS", input, output));
    const struct said optimised = build_optimised(job, input);
    struct compiled compiled = compiled_from(job, tool_finish(checked));
    const struct resources resources = resources_in(optimised.text, job->source);
    if (compiled.status == STATUS_OK && !optimised.worked)
        fail_with(&compiled, with_matches_replaced(optimised.text,
                                                   "^(ptxas info|.*bytes stack frame).*\n", 0, ""));
    else if (compiled.status == STATUS_OK && *resources.objections && !strchr(architecture, 'a'))
        fail_with(&compiled, resources.objections);
    if (compiled.status != STATUS_OK) {
        lacks_header(&compiled, job->source);
        return compiled;
    }

    const char *const ptx = bytes_at(job_file(job, "optimised.ptx"));
    const char *const restricted =
        restricted_in(kept_file(kept, "\\.stub\\.c$"), "void __device_stub_", "__restrict__");
    const char *const facts = keep_text("%s%s%s", resources.facts, vectors_in(ptx), restricted);
    put_in_object(job, (struct ptx_bundle){kept_file(kept, "\\.ptx$"), ptx, facts});
    return compiled;
}

/* Where no architecture is named, code that only Hopper takes is built for Hopper. Static shared
   memory past the usual limit is not such a reason, as it is nearly always a mistake. */
struct compiled compile_with_nvcc(const struct compile_job *job)
{
    const struct compiled compiled = compile_as_asked(job);
    if (compiled.status != STATUS_USAGE || job->options->capability ||
        strstr(compiled.messages, "too much shared data"))
        return compiled;
    struct build_options for_hopper = *job->options;
    for_hopper.capability = 90;
    struct compile_job again = *job;
    again.options = &for_hopper;
    remove_tree(job_file(job, "kept"));
    const struct compiled second = compile_as_asked(&again);
    return second.status == STATUS_OK || names_hopper(compiled.messages) ? second : compiled;
}
