#include "toolchain/toolkit.h"

#include "base/hash_table.h"
#include "base/output.h"
#include "base/patterns.h"
#include "base/text.h"
#include "toolchain/cache.h"
#include "toolchain/kit.h"
#include "toolchain/libraries.h"
#include "toolchain/paths.h"
#include "toolchain/scratch.h"
#include "toolchain/symbols.h"
#include "toolchain/tool.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* It is filled under one name, and then takes the other. */
struct toolkit {
    const char *draft, *path;
};

static void add_file(const struct toolkit *toolkit, const char *name, const char *text, mode_t mode)
{
    const char *const path = keep_text("%s/%s", toolkit->draft, name);
    make_directories(directory_of(path));
    write_plainly(path, text, strlen(text), mode);
}

static void add_link(const struct toolkit *toolkit, const char *name, const char *target)
{
    const char *const path = keep_text("%s/%s", toolkit->draft, name);
    make_directories(directory_of(path));
    if (symlink(target, path) != 0)
        fail(STATUS_SYSTEM, "cannot make %s: %s", intern(path), strerror(errno));
}

/* ---- Programs ---- */

static void add_programs(const struct toolkit *toolkit)
{
    const char *const driver = keep_string(shell_word(in_kit("driver")));
    add_file(toolkit, "bin/nvcc",
             keep_text("#!/bin/sh\nGPULAB_SIM_COMPILER=%s exec %s nvcc --toolkit=%s \"$@\"\n",
                       simulator_compiler(), driver, toolkit->path),
             ACCESSPERMS);
    add_file(toolkit, "bin/__nvcc_device_query", "#!/bin/sh\necho 80\n", ACCESSPERMS);

    /* make runs $(SHELL) $(.SHELLFLAGS) COMMAND, so a Makefile keeps the shell that it names. */
    add_file(toolkit, TOOLKIT_MAKEFILE,
             keep_text(".SHELLFLAGS = %s/usual-paths.sh\n", toolkit->path), DEFFILEMODE);
    add_file(toolkit, "usual-paths.sh",
             keep_text("eval \"set --; $(%s usual-paths %s \"$1\" || echo exit 3)\"\n", driver,
                       toolkit->path),
             DEFFILEMODE);
}

const char *in_place_of_usual_toolkit(const char *toolkit, const char *text)
{
    return with_matches_replaced(text,
                                 "(^|[[:space:]\"'=:,]|-[IL])((/usr/local|/opt)/cuda(-[0-9.]+)?)"
                                 "(/+(bin/+nvcc|include|lib|targets)|/?([[:space:]\"':]|$))",
                                 2, toolkit);
}

/* ---- Headers ---- */

/* Debian's toolkit has its headers among the system's, and naming that folder again would change
   the order in which a compiler searches. */
static void add_headers(const struct toolkit *toolkit)
{
    const struct list flags = setting_words("CUDA_INCLUDES");
    if (!simulator_uses_nvcc())
        add_link(toolkit, "include", in_kit("sim/include"));
    else if (flags.count >= 2)
        add_link(toolkit, "include", whole_folder(flags.items[1]));
    else
        add_link(toolkit, "include/cuda_runtime.h", "/usr/include/cuda_runtime.h");
}

/* ---- Libraries ---- */

/* A compiler with the real toolkit's headers may be asked for any function of its libraries. */
static struct list functions_of_real_libraries(void)
{
    struct list folders = {0};
    const struct list flags = setting_words("CUDA_LIBS");
    FOR_EACH (const char, flag, flags)
        if (starts_with(flag, "-L"))
            ADD_WORDS(&folders, flag + 2, keep_text("%s/stubs", flag + 2));

    struct list functions = {0};
    struct hash_table seen = {0};
    const struct list names = simulator_uses_nvcc() ? nvidia_libraries() : (struct list){0};
    FOR_EACH (const char, name, names) {
        const char *library = NULL;
        FOR_EACH (const char, folder, folders) {
            const char *const path = keep_text("%s/lib%s.so", folder, name);
            library = !library && is_file(path) ? path : library;
        }
        const struct list own = library ? functions_of_shared_library(library) : (struct list){0};
        FOR_EACH (const char, function, own) {
            void **const slot = table_slot(&seen, function, strlen(function));
            if (!*slot && (*function == 'c' || *function == 'n') && strpbrk(function, CAPITALS))
                list_add(&functions, function);
            *slot = &seen;
        }
    }
    table_free(&seen);
    return functions;
}

static const char *linker_inputs(struct list inputs)
{
    const char *text = "";
    FOR_EACH (const char, input, inputs)
        text = keep_text(*input == '-' ? "%s %s" : "%s \"%s\"", text, input);
    return text;
}

/* Each is a script for the linker, which names ours. So g++ needs no flag but -lcudart. */
static void add_libraries(const struct toolkit *toolkit)
{
    static const char stubs[] = "libgpulab-lacking.so";
    const struct list functions = functions_of_real_libraries();
    build_stubs(&functions, keep_text("%s/%s", toolkit->draft, stubs), true);

    struct simulator_libraries ours = simulator_libraries();
    list_add(&ours.as_needed, keep_text("%s/%s", toolkit->path, stubs));
    list_add(&ours.as_needed, ours.always.items[0]); /* which those may be the first to need */
    const char *const script = keep_text("INPUT(%s AS_NEEDED(%s))\n", linker_inputs(ours.always),
                                         linker_inputs(ours.as_needed));
    const struct list names = nvidia_libraries();
    FOR_EACH (const char, name, names) {
        const bool is_archive = has_match(name, "_static$|devrt$|libos$");
        add_file(toolkit, keep_text("lib64/lib%s.%s", name, is_archive ? "a" : "so"), script,
                 DEFFILEMODE);
        if (!is_archive && strcmp(name, "cudart") != 0)
            add_file(toolkit, keep_text("lib64/lib%s_static.a", name), script, DEFFILEMODE);
    }
    add_link(toolkit, "lib64/stubs", ".");
    add_link(toolkit, "lib", "lib64");
}

/* ---- The folder ---- */

static void fill(const struct toolkit *toolkit)
{
    add_programs(toolkit);
    add_headers(toolkit);
    add_libraries(toolkit);
    make_directories(
        keep_text("%s/nvvm/libdevice", toolkit->draft)); /* CMake knows a toolkit by it */
    add_link(toolkit, "nvvm/lib64", "../lib64");
    struct utsname system;
    uname(&system);
    const char *const processor = strcmp(system.machine, "aarch64") == 0 ? "sbsa" : system.machine;
    add_link(toolkit, keep_text("targets/%s-linux/include", processor), "../../include");
    add_link(toolkit, keep_text("targets/%s-linux/lib", processor), "../../lib64");
}

__attribute__((noreturn)) static void make_toolkit(const char *path)
{
    scratch_open();
    char *const draft = keep_text("%s.XXXXXX", path);
    if (!mkdtemp(draft))
        fail(STATUS_SYSTEM, "cannot make %s: %s", draft, strerror(errno));
    fill(&(struct toolkit){draft, path});
    if (rename(draft, path) != 0)
        remove_tree(draft); /* another gpulab was quicker */
    exit(STATUS_OK);
}

const char *toolkit_folder(void)
{
    uint64_t hash = hash_on(hash_on(FIRST_HASH, PACKAGE_VERSION), kit_folder());
    hash = hash_on(hash_on(hash, bytes_at(in_kit("settings"))),
                   linker_inputs(simulator_libraries().as_needed));
    hash = hash_on(hash, linker_inputs(nvidia_libraries()));
    const char *const path =
        in_user_cache(keep_text("toolkit-%s-%08" PRIx32, simulator_compiler(), (uint32_t)hash));
    if (strcmp(keep_string(shell_word(path)), path) != 0 ||
        !make_private_folder(directory_of(path)))
        fail(STATUS_SYSTEM,
             "cannot keep a toolkit in %s. Set XDG_CACHE_HOME to a folder that only you can write "
             "to, and whose path has no spaces or quotes, as Makefiles take none.",
             intern(directory_of(path)));
    if (is_directory(path))
        return path;

    fflush(NULL);
    const pid_t maker = fork();
    if (maker == 0)
        make_toolkit(path);
    if (maker < 0 || wait_for_status(maker) != STATUS_OK)
        fail(STATUS_SYSTEM, "cannot make a toolkit in %s", path);
    return path;
}
