#include "toolchain/link.h"

#include "base/hash_table.h"
#include "base/output.h"
#include "base/patterns.h"
#include "toolchain/kit.h"
#include "toolchain/libraries.h"
#include "toolchain/scratch.h"

#include <inttypes.h>
#include <string.h>

struct list undefined_in_messages(const char *messages)
{
    struct list symbols = {0};
    const struct list found =
        all_matches(messages, "undefined (reference to .|symbol: )([^']*)", 2);
    FOR_EACH (const char, symbol, found)
        if (!list_has(&symbols, intern(symbol)))
            list_add(&symbols, intern(symbol));
    return symbols;
}

#define DEVICE_CODE_MARK "gpulab_device_code_"

struct list mark_for_device_code(const struct build_options *options, const char *object,
                                 const char *ptx)
{
    if (!options->relocatable)
        return (struct list){0};
    struct list flags = WORDS(keep_text("--add-symbol=" DEVICE_CODE_MARK "%" PRIx64 "=.text:0,weak",
                                        hash_bytes(0, ptx, strlen(ptx))));
    /* nvlink would write such a function for each object; sim/runtime/relocatable.c has one for
     * all. */
    const char *const registration =
        first_match(tool_require(TOOL("NM", "-u", object)), "__cudaRegisterLinkedBinary.*", 0);
    if (registration)
        ADD_WORDS(&flags, keep_text("--redefine-sym=%s=__cudaRegisterLinkedBinary", registration),
                  "--wildcard", "--localize-symbol=__fatbinwrap*");
    return flags;
}

static const char *archive_for(const char *flag, const struct list *inputs)
{
    FOR_EACH (const char, input, *inputs) {
        const char *const stem = keep_text("%s/lib%s", input + strnlen(input, 2), flag + 2);
        if (starts_with(input, "-L") && is_file(keep_text("%s.so", stem)))
            break;
        if (starts_with(input, "-L") && is_file(keep_text("%s.a", stem)))
            return keep_text("%s.a", stem);
    }
    return "";
}

struct list requests_for_device_code(struct list inputs, bool of_objects)
{
    struct list requests = {0};
    FOR_EACH (const char, input, inputs) {
        const char *const path = starts_with(input, "-l") ? archive_for(input, &inputs) : input;
        if (names_nvidia_library(input) || starts_with(path, kit_folder()) ||
            !has_match(path, of_objects ? "\\.[ao]$" : "\\.a$"))
            continue;
        const struct list marks = all_matches(tool_run(TOOL("NM", "--defined-only", path)).text,
                                              DEVICE_CODE_MARK "\\w+", 0);
        FOR_EACH (const char, mark, marks)
            ADD_WORDS(&requests, "-u", mark);
    }
    return requests;
}

static struct said run_linker(const char *output, struct list inputs, bool is_shared)
{
    const struct simulator_libraries ours = simulator_libraries();
    struct list words = TOOL("SIM_CXX", "-pthread", "-o", output);
#ifdef __x86_64__
    /* Where addresses are randomised by 32 bits, as in Ubuntu 24.04, a program may land in the
       range that an older ASan takes for its heap. So it gets the address that it has with none. */
    const char *const placed = "-Wl,-Ttext-segment=0x555555400000";
#else
    const char *const placed = "-pie";
#endif
    list_extend(&words, is_shared ? WORDS("-shared") : WORDS("-pie", placed));
    list_add(&words, "-Wl,--no-as-needed");
    list_extend(&words, ours.always);
    list_add(&words, "-Wl,--as-needed");
    list_extend(&words, inputs);
    list_extend(&words, ours.as_needed);
    return tool_run(words);
}

/* A call of NVIDIA's that the simulator lacks ends the program when it is made, and not before. */
struct said link_for_simulator(const char *output, struct list inputs, bool is_shared)
{
    struct list kept = requests_for_device_code(inputs, false);
    FOR_EACH (const char, input, inputs)
        if (!names_nvidia_library(input))
            list_add(&kept, input);
    const struct said said = run_linker(output, kept, is_shared);
    const struct list undefined = undefined_in_messages(said.text);
    struct list lacking = {0};
    FOR_EACH (const char, symbol, undefined)
        if (library_with(symbol))
            list_add(&lacking, symbol);
    if (said.worked || !lacking.count)
        return said;
    const char *const stubs = keep_text("%s/stubs.o", scratch_folder());
    build_stubs(&lacking, stubs, false);
    list_add(&kept, stubs);
    return run_linker(output, kept, is_shared);
}

struct said link_for_gpu(const struct build_options *options, const char *output,
                         struct list inputs)
{
    struct list words = tool_words("NVCC", setting_words("NVCC_FLAGS"));
    ADD_WORDS(&words, gpu_flag(options), options->relocatable ? "-rdc=true" : "-rdc=false", "-o",
              output);
    list_extend(&words, inputs);
    return tool_run(words);
}
