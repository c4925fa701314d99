#include "report.h"

#include "base/hash_table.h"
#include "base/status.h"
#include "device/simulator.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINE_WIDTH = 96, LONGEST_MESSAGE = 2048 };

static struct words how_to_repeat;
static size_t fault_count;

__attribute__((visibility("default"))) void simulator_explain(const char *text)
{
    how_to_repeat = words("%s", text);
}

static void print_folded(const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        if (length > LINE_WIDTH) {
            const char *const space = memrchr(text, ' ', LINE_WIDTH);
            length = space ? (size_t)(space - text) : length;
        }
        fprintf(stderr, "  %.*s\n", (int)length, text);
        text += length + (text[length] != '\0');
    }
}

static void print(const char *kind, site where, const char *who, const char *message)
{
    fflush(stdout);
    fprintf(stderr, "simulator: %s at %s%s%s:\n", kind, source_line(where).text, who ? ", in " : "",
            who ? who : "");
    print_folded(message);
}

/* Finding a site's line is slow, and several sites of the host's may have the same one. */
static bool is_new(site where, const char *kind)
{
    static struct hash_table seen;
    const uint64_t quick[] = {(uintptr_t)where, hash_bytes(0, kind, strlen(kind))};
    if (table_find(&seen, quick, sizeof quick))
        return false;
    *table_slot(&seen, quick, sizeof quick) = &seen;
    const struct words key = words("%s %s", source_line(where).text, kind);
    void **const slot = table_slot(&seen, key.text, strlen(key.text));
    const bool was_seen = *slot;
    *slot = &seen;
    return !was_seen;
}

bool is_new_warning(site where)
{
    return is_new(where, "warning");
}

bool is_new_fault(site where, const char *kind)
{
    return is_new(where, kind);
}

void warn_in_thread(site where, const char *who, const char *message)
{
    print("warning", where, who, message);
}

/* NOLINTBEGIN(*macro-parentheses): it declares `message` */
#define FORMATTED(message, format)                         \
    char message[LONGEST_MESSAGE];                         \
    va_list arguments;                                     \
    va_start(arguments, format);                           \
    vsnprintf(message, sizeof message, format, arguments); \
    va_end(arguments)
/* NOLINTEND(*macro-parentheses) */

void warn(site where, const char *format, ...)
{
    FORMATTED(message, format);
    if (is_new_warning(where))
        warn_in_thread(where, NULL, message);
}

static _Noreturn void end_for_faults(void)
{
    fflush(stdout);
    if (fault_count > 1)
        fprintf(stderr, "simulator: %zu faults. The later ones may come of the first.\n",
                fault_count);
    if (how_to_repeat.text[0])
        fprintf(stderr, "  %s\n", how_to_repeat.text);
    _exit(STATUS_WRONG);
}

void end_if_any_fault(void)
{
    if (fault_count)
        end_for_faults();
}

void blame(site where, const char *who, const char *message)
{
    print("error", where, who, message);
    fault_count++;
    if (!number_from_environment("GPULAB_SIM_KEEP_GOING", 0))
        end_for_faults();
}

void survivable_fault(site where, const char *format, ...)
{
    if (!is_new_fault(where, format))
        return;
    FORMATTED(message, format);
    blame(where, NULL, message);
}

void fault(site where, const char *format, ...)
{
    FORMATTED(message, format);
    blame(where, NULL, message);
    end_for_faults();
}

static _Noreturn void end_for_lack(site where, const char *what, const char *lack)
{
    fflush(stdout);
    fprintf(stderr, "simulator: %s: %s %s\n", source_line(where).text, what, lack);
    end_if_any_fault();
    _exit(STATUS_NO_GPU);
}

void unsupported(site where, const char *what)
{
    end_for_lack(where, what, "is not supported by the simulator; this needs a GPU.");
}

void needs_toolkit(site where, const char *what)
{
    end_for_lack(where, what,
                 "is for compute capability 9.0, which needs the CUDA toolkit, not a GPU. Build "
                 "with nvcc and --arch 90; gpulab doctor says how to install nvcc without root.");
}

void refuse_input(const char *format, ...)
{
    fflush(stdout);
    fputs("simulator: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _exit(STATUS_USAGE);
}

uint64_t number_from_environment(const char *variable, uint64_t if_unset)
{
    const char *const text = getenv(variable);
    if (!text || !*text)
        return if_unset;
    char *end = NULL;
    errno = 0;
    const uint64_t number = strtoull(text, &end, 10);
    if (*end || *text == '-' || errno)
        refuse_input("%s: '%s' is not a whole number", variable, text);
    return number;
}
