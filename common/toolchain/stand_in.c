#include "toolchain/stand_in.h"

#include "base/output.h"
#include "base/patterns.h"
#include "toolchain/compile.h"
#include "toolchain/compilers.h"
#include "toolchain/kit.h"
#include "toolchain/link.h"
#include "toolchain/nvcc_line.h"
#include "toolchain/scratch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The release whose interface our own headers have. */
enum { CUDA_MAJOR = 13, CUDA_MINOR = 0 };

/* ---- What builds ask of nvcc ---- */

static void tell_version(void)
{
    if (simulator_uses_nvcc())
        fputs(tool_require(TOOL("NVCC", "--version")), stdout);
    else
        printf("nvcc: NVIDIA (R) Cuda compiler driver\n"
               "Cuda compilation tools, release %d.%d, V%d.%d.0\n",
               CUDA_MAJOR, CUDA_MINOR, CUDA_MAJOR, CUDA_MINOR);
    printf("This is gpulab's stand-in, which builds for the simulator with %s.\n",
           simulator_compiler());
}

/* CMake learns from these lines where the toolkit is, and how to link without nvcc. */
static void tell_steps(const char *toolkit, const struct nvcc_line *line)
{
    const char *const libraries = keep_text("\"-L%s/lib64\"", toolkit);
    const char *const path = getenv("PATH");
    fprintf(stderr, "#$ TOP=%s\n#$ NVVMIR_LIBRARY_DIR=%s/nvvm/libdevice\n#$ PATH=%s\n", toolkit,
            toolkit, path ? path : "");
    fprintf(stderr, "#$ INCLUDES=\"-I%s/include\"\n#$ LIBRARIES=%s\n", toolkit, libraries);
    if (is_directory(keep_text("%s/include/cccl", toolkit)))
        fprintf(stderr, "#$ SYSTEM_INCLUDES=\"-isystem\" \"%s/include/cccl\"\n", toolkit);
    fprintf(stderr, "#$ cicc -arch compute_%u\n", simulated_capability(&line->options));
    fprintf(stderr, "#$ %s %s -lcudadevrt -lcudart_static -lrt -lpthread -ldl\n",
            setting("SIM_CXX"), libraries);
}

/* Programs, and CMake, know nvcc by these. */
static void define_nvccs_macros(struct build_options *options)
{
    const struct list macros =
        WORDS("__NVCC__", keep_text("__CUDACC_VER_MAJOR__=%d", CUDA_MAJOR),
              keep_text("__CUDACC_VER_MINOR__=%d", CUDA_MINOR), "__CUDACC_VER_BUILD__=0");
    FOR_EACH (const char, macro, macros)
        add_preprocessor_flag(options, DEFINE, macro);
}

/* ---- Compiling ---- */

static bool is_source(const struct nvcc_line *line, const char *input)
{
    return *input != '-' &&
           (is_source_name(input) ||
            (line->options.language != BY_SUFFIX && !has_match(input, "\\.(o|obj|a|so[.0-9]*)$")));
}

static const char *with_suffix(const char *path, const char *suffix)
{
    return keep_text("%s%s", with_matches_replaced(path, "\\.[^./]*$", 0, ""), suffix);
}

static const char *object_for(const struct nvcc_line *line, const char *source)
{
    const char *const name = with_suffix(basename(source), ".o");
    return line->output_folder ? keep_text("%s/%s", line->output_folder, name) : name;
}

/* A warning that only our unoptimised build gives must not stop the project's. */
static struct build_options options_for_source(const struct nvcc_line *line, const char *source)
{
    struct build_options options = line->options;
    if (options.language != ALL_CUDA && !has_match(source, "\\.cu$"))
        return options;
    options.host_flags = (struct list){0};
    FOR_EACH (const char, flag, line->options.host_flags)
        if (!starts_with(flag, "-Werror"))
            list_add(&options.host_flags, flag);
    return options;
}

/* Gives the source's rule for make. `output` is what the command makes of it. */
static const char *compile_source(const struct nvcc_line *line, const char *source,
                                  const char *object, const char *output)
{
    require_plain_text(source);
    const struct build_options options = options_for_source(line, source);
    const struct compiled compiled = compile_file(&options, source, object);
    fputs(compiled.messages, stderr);
    if (compiled.status != STATUS_OK) {
        unlink(object);
        exit((int)compiled.status);
    }
    struct rule_options rule = line->rule;
    rule.target = rule.target ? rule.target : output;
    return line->writes_rules || line->goal == LIST_HEADERS
               ? rule_for_make(&rule, source, &compiled.headers)
               : "";
}

static void save_text(const char *text, const char *path)
{
    if (path)
        write_plainly(path, text, strlen(text), DEFFILEMODE);
    else
        fputs(text, stdout);
}

/* Gives the inputs, with an object in the place of each source. The cache makes it cheap to find a
   file's headers by compiling it. */
static struct list compile_sources(const struct nvcc_line *line, const char *program)
{
    struct list inputs = {0};
    const char *all_rules = "";
    FOR_EACH (const char, input, line->inputs) {
        if (!is_source(line, input)) {
            list_add(&inputs, input);
            continue;
        }
        const bool is_kept = line->goal == MAKE_OBJECTS;
        const char *const named = is_kept && line->output ? line->output : object_for(line, input);
        const char *const object =
            is_kept ? named : keep_text("%s/%s", scratch_folder(), basename(named));
        const char *const output = program ? program : named;
        const char *const rule = compile_source(line, input, object, output);
        all_rules = keep_text("%s%s", all_rules, rule);
        if (line->writes_rules)
            save_text(line->rule_path || program ? all_rules : rule,
                      line->rule_path ? line->rule_path : with_suffix(output, ".d"));
        list_add(&inputs, object);
    }
    if (line->goal == LIST_HEADERS)
        save_text(all_rules, line->rule_path ? line->rule_path : line->output);
    return inputs;
}

static struct list sources_of(const struct nvcc_line *line)
{
    struct list sources = {0};
    FOR_EACH (const char, input, line->inputs)
        if (is_source(line, input))
            list_add(&sources, input);
    return sources;
}

/* ---- Linking ---- */

static enum status status_of(struct said said)
{
    fputs(said.text, stderr);
    return said.worked ? STATUS_OK : STATUS_USAGE;
}

static enum status make_archive(const struct nvcc_line *line)
{
    const char *const archive = line->output ? line->output : "a.a";
    struct list words = TOOL("AR", "rcs", archive);
    const struct list inputs = compile_sources(line, archive);
    FOR_EACH (const char, input, inputs)
        if (*input != '-')
            list_add(&words, input);
    unlink(archive);
    return status_of(tool_run(words));
}

/* The simulator joins device code itself, so this object only asks for the files that hold some. */
static enum status link_device_code(const struct nvcc_line *line)
{
    struct list words = TOOL("SIM_CXX", "-r", "-nostdlib", "-w", "-x", "c", "/dev/null", "-o",
                             line->output ? line->output : "a_dlink.o");
    list_extend(&words, requests_for_device_code(line->inputs, true));
    return status_of(tool_run(words));
}

static enum status make_program(const struct nvcc_line *line)
{
    const char *const program = line->output ? line->output : "a.out";
    const enum status status = status_of(link_for_simulator(program, compile_sources(line, program),
                                                            line->goal == MAKE_SHARED_LIBRARY));
    if (status != STATUS_OK || !line->runs_program)
        return status;
    struct list words = WORDS(strchr(program, '/') ? program : keep_text("./%s", program));
    list_extend(&words, line->program_arguments);
    become_program(words);
}

/* ---- Work that makes no program ---- */

__attribute__((noreturn)) static void leave_to_compiler(const struct nvcc_line *line,
                                                        struct list arguments)
{
    if (simulator_uses_nvcc())
        become_program(tool_words("NVCC", arguments));
    if (line->goal != PREPROCESS)
        fail(STATUS_NO_GPU, "a file of device code alone, such as PTX, needs the CUDA toolkit.");
    struct list words = clang_for_host(&line->options);
    ADD_WORDS(&words, "-E", "-o", line->output ? line->output : "-");
    list_extend(&words, sources_of(line));
    become_program(words);
}

static bool answers_question(const struct nvcc_line *line)
{
    if (line->goal == TELL_VERSION)
        tell_version();
    else if (line->goal == TELL_ARCHITECTURES)
        puts(simulator_uses_nvcc() ? "compute_75\ncompute_80\ncompute_90"
                                   : "compute_75\ncompute_80");
    else if (line->goal == TELL_GPU_CODES)
        puts(simulator_uses_nvcc() ? "sm_75\nsm_80\nsm_90" : "sm_75\nsm_80");
    else if (line->goal == TELL_OPTIONS)
        puts("Usage: nvcc [OPTION...] FILE...\nThis is gpulab's stand-in for nvcc. It takes nvcc's "
             "usual options, and builds for the simulator.\ngpulab env --help says more.");
    return line->goal >= TELL_VERSION;
}

enum status stand_in_for_nvcc(struct list arguments, const char *toolkit)
{
    struct nvcc_line line = read_nvcc_line(arguments, toolkit);
    if (!simulator_uses_nvcc())
        define_nvccs_macros(&line.options);
    scratch_open();
    if (answers_question(&line))
        return STATUS_OK;
    if (line.is_verbose && toolkit)
        tell_steps(toolkit, &line);
    if (!line.inputs.count)
        fail(STATUS_USAGE, "no input files were given");
    if (line.is_dry_run)
        return STATUS_OK;
    if (line.goal == MAKE_OBJECTS && line.output && sources_of(&line).count > 1)
        fail(STATUS_USAGE, "-o names one object, but there are several sources");

    switch (line.goal) {
    case MAKE_PROGRAM:
    case MAKE_SHARED_LIBRARY:
        return make_program(&line);
    case MAKE_ARCHIVE:
        return make_archive(&line);
    case LINK_DEVICE_CODE:
        return link_device_code(&line);
    case MAKE_OBJECTS:
    case LIST_HEADERS:
        compile_sources(&line, NULL);
        return STATUS_OK;
    default:
        leave_to_compiler(&line, arguments);
    }
}
