/* Source files, held in memory, so that what is marked cannot change halfway. */
#include "grade/grade.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_SOURCE_BYTES = 1 << 20 };

static const char *fault_of_file(const char *path)
{
    struct stat facts;
    if (lstat(path, &facts) != 0)
        return keep_text("cannot be read: %s", strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return "is not a plain file, and links are not followed";
    return facts.st_size > MOST_SOURCE_BYTES ? "is larger than the limit of 1 MiB" : NULL;
}

struct source source_read(const char *path)
{
    struct source source = {.name = keep_text("%s", basename(path)), .fault = fault_of_file(path)};
    FILE *const file = source.fault ? NULL : fopen(path, "r");
    if (!file) {
        if (!source.fault)
            source.fault = keep_text("cannot be read: %s", strerror(errno));
        return source;
    }
    source.bytes = allocate(MOST_SOURCE_BYTES + 1, 1);
    source.length = fread(source.bytes, 1, MOST_SOURCE_BYTES, file);
    if (ferror(file))
        source.fault = "cannot be read to its end";
    else if (strlen(source.bytes) != source.length)
        source.fault = "is not plain text. If it is UTF-16, save it as UTF-8";
    fclose(file);
    if (source.fault) {
        free(source.bytes);
        source.bytes = NULL;
    }
    return source;
}

void source_write(const struct source *source, const char *path)
{
    draft_save(&(struct draft){.bytes = source->bytes, .length = source->length}, path);
}

/* Also passes all that is not ASCII, which takes in a byte-order mark. */
static const char *past_spacing(const char *text)
{
    while (*text && !isgraph((unsigned char)*text))
        text++;
    return text;
}

bool same_but_for_spacing(const struct source *a, const struct source *b)
{
    const char *left = past_spacing(a->bytes);
    const char *right = past_spacing(b->bytes);
    while (*left && *left == *right) {
        left = past_spacing(left + 1);
        right = past_spacing(right + 1);
    }
    return *left == *right;
}

struct list public_sources(const char *exercise)
{
    struct list sources = {0};
    const struct list names = names_in(exercise);
    FOR_EACH (const char, name, names) {
        if (fnmatch("@(problem.c|frame.cu|*.h|*.cuh)", name, FNM_EXTMATCH | FNM_PERIOD) != 0)
            continue;
        struct source *const source = keep(sizeof *source);
        *source = source_read(keep_text("%s/%s", exercise, name));
        if (!source->bytes)
            fail(STATUS_USAGE, "the exercise's %s %s", intern(name), source->fault);
        list_add(&sources, source);
    }
    return sources;
}

static uint64_t hash_on(uint64_t hash, const struct source *source)
{
    for (size_t i = 0; i <= source->length; i++)
        hash = (hash ^ (unsigned char)source->bytes[i]) * 0x100000001B3U; /* FNV-1a */
    return hash;
}

const char *fingerprint(const struct source *answer, const struct list *sources)
{
    uint64_t hash = hash_on(0xCBF29CE484222325U, answer);
    FOR_EACH (const struct source, source, *sources)
        hash = hash_on(hash, source);
    return keep_text("%s-%016" PRIx64, PACKAGE_VERSION, hash);
}
