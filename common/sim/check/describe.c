#include "describe.h"

#include "sim/execute/stop.h"
#include "sim/support/report.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static struct words index_words(uint64_t number, struct triple size)
{
    return words("(%" PRIu64 ",%" PRIu64 ",%" PRIu64 ")", number % size.x, number / size.x % size.y,
                 number / size.x / size.y);
}

struct words thread_words(const struct grid *grid, unsigned thread)
{
    return index_words(thread, grid->launch->block);
}

struct words block_words(const struct grid *grid, uint64_t number)
{
    return index_words(number, grid->launch->grid);
}

const char *verb_for(const struct access *access)
{
    return access->action == LOAD ? "reads" : access->action == UPDATE ? "updates" : "writes";
}

struct words region_words(const struct region *region)
{
    static const char *const spaces[] = {[IN_DEVICE] = "device",
                                         [IN_CONSTANT] = "constant",
                                         [IN_MANAGED] = "managed",
                                         [IN_PINNED] = "pinned",
                                         [IN_REGISTERED] = "pinned"};
    const struct words owner = device_count() > 1 && !host_may_touch(region->space)
                                   ? words("on device %u, ", region->device)
                                   : (struct words){""};
    if (region->variable)
        return words("the %s variable %s (%s%zu bytes)", spaces[region->space],
                     region->variable->name, owner.text, region->bytes);
    return words("the %s array allocated at %s (%s%zu bytes)", spaces[region->space],
                 source_line(region->made).text, owner.text, region->bytes);
}

struct words array_words(const struct array *array)
{
    if (array->region)
        return region_words(array->region);
    if (array->memory == PARAMETER_MEMORY)
        return words("the kernel's parameters (%zu bytes)", array->bytes);
    if (array->shared && array->shared->variable == DYNAMIC_SHARED)
        return words("the dynamic shared memory (%zu bytes, the third number in <<<...>>>)",
                     array->bytes);
    if (!array->shape)
        return words("the function's own variables (%zu bytes)", array->bytes);
    return words("the %s variable %s (%zu bytes)", array->shared ? "shared" : "local",
                 array->shape->name, array->bytes);
}

struct array array_of_region(const struct region *region)
{
    return (struct array){GLOBAL_MEMORY, region->start, region->bytes,
                          .region = (struct region *)region, .shape = region->variable};
}

struct array array_of_shared(struct shared_array *shared)
{
    return (struct array){SHARED_MEMORY,    shared->start,
                          shared->bytes,    shared->contents,
                          .shared = shared, .shape = shared_variables.all[shared->variable].shape};
}

struct words element_words(const struct array *array, int64_t offset)
{
    const struct ptx_shape *const shape = array->shape;
    if (!shape || !shape->rank || !shape->element_bytes || !shape->bytes)
        return words("%s", "");
    struct words element = words("%s", shape->name);
    int64_t stride = (int64_t)shape->bytes;
    for (unsigned i = 0; i < shape->rank; i++) {
        stride /= (int64_t)shape->extents[i];
        /* Before the start, the last index is the one that is usually negative. */
        const int64_t index = offset / stride;
        offset -= index * stride;
        element = words("%s[%" PRId64 "]", element.text, index);
    }
    return element;
}

struct words place_words(const struct array *array, size_t offset)
{
    const struct words element = element_words(array, (int64_t)offset);
    if (array->shape && array->shape->rank == 0 && array->bytes <= 8)
        return array_words(array);
    return words("%s%soffset %zu of %s", element.text, element.text[0] ? ", at " : "", offset,
                 array_words(array).text);
}

static struct words freed_words(const struct region *region)
{
    if (strcmp(region->freed_by, "cudaDeviceReset") == 0)
        return words(" cudaDeviceReset frees every array of its device: allocate it again.");
    return words("%s", is_in_destructor(region->freed)
                           ? " A destructor freed it. An object that is passed by value, to a "
                             "kernel too, is copied, and the copy's destructor frees the array "
                             "that both share. Pass the pointer instead."
                           : "");
}

static struct words index_sentence(const struct array *array, int64_t offset, size_t bytes)
{
    const struct words element = element_words(array, offset);
    if (element.text[0])
        return words(" That is %s, and the last is %s.", element.text,
                     element_words(array, (int64_t)array->bytes - 1).text);
    if (bytes > 16 || offset % (int64_t)bytes || array->bytes < bytes)
        return element;
    return words(" That is element %" PRId64 ", and the last is %zu.", offset / (int64_t)bytes,
                 array->bytes / bytes - 1);
}

struct long_words outside_words(const struct array *array, uint64_t address, size_t bytes,
                                const char *doing, const char *hint)
{
    struct long_words result;
    const int64_t offset = (int64_t)(address - array->start);
    if (array->region && array->region->freed)
        snprintf(result.text, sizeof result.text, "%c%s %s, which was freed at %s.%s",
                 strncmp(doing, "th", 2) == 0 ? 'T' : *doing, doing + 1, array_words(array).text,
                 source_line(array->region->freed).text, freed_words(array->region).text);
    else
        snprintf(result.text, sizeof result.text,
                 "Out of bounds: %s %zu bytes at offset %" PRId64 " of %s, which is %s.%s %s",
                 doing, bytes, offset, array_words(array).text,
                 offset < 0 ? "before its start" : "past its end",
                 index_sentence(array, offset, bytes ? bytes : 1).text, hint);
    return result;
}

void check_bounds(const struct region *region, uint64_t address, size_t bytes, const char *doing,
                  site where)
{
    if (region_holds(region, address, bytes))
        return;
    const struct array array = array_of_region(region);
    fault(where, "%s", outside_words(&array, address, bytes, doing, "Sizes are in bytes.").text);
}

site site_in_grid(const struct grid *grid, const struct source_line *line)
{
    return line && line->user ? line->user->where : grid->launch->where;
}

site site_of_line(const struct warp *warp, const struct source_line *line)
{
    return site_in_grid(warp->block->core->grid, line);
}

struct words who_words(const struct grid *grid, uint64_t block, unsigned thread)
{
    return words("kernel %s, block %s, thread %s", grid->launch->kernel->name,
                 block_words(grid, block).text, thread_words(grid, thread).text);
}

struct long_words long_words(const char *format, ...)
{
    struct long_words result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

void blame_line(const struct grid *grid, uint64_t block, unsigned thread,
                const struct source_line *line, const char *message)
{
    const struct words whose =
        line && !line->user
            ? words("\nThe kernel is a library's, and was at %s. Check the pointers "
                    "and sizes that it was given.",
                    source_line(line->where).text)
            : words("%s", "");
    blame(site_in_grid(grid, line), who_words(grid, block, thread).text,
          long_words("%s%s", message, whose.text).text);
}

static struct words callers_words(struct trail trail)
{
    struct words callers = source_line(trail.lines[1]->where);
    for (size_t i = 2; i < LONGEST_TRAIL && trail.lines[i]; i++)
        callers = words("%s, from %s", callers.text, source_line(trail.lines[i]->where).text);
    return callers;
}

void blame_trail(const struct grid *grid, uint64_t block, unsigned thread, struct trail trail,
                 const char *message)
{
    blame_line(
        grid, block, thread, trail.lines[0],
        trail.lines[1] && grid->launch->kernel->capability >= 90
            ? long_words("%s\nThis line was called from %s.", message, callers_words(trail).text)
                  .text
            : message);
}

void thread_fault(struct warp *warp, unsigned lane, const struct source_line *line,
                  const char *format, ...)
{
    need_one_core(warp->block->core);
    if (!is_new_fault(site_of_line(warp, line), format))
        return;
    struct long_words message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    blame_trail(warp->block->core->grid, warp->block->number, warp->index * WARP_SIZE + lane,
                trail_to(warp->frame, line), message.text);
}

struct words maker_words(const struct warp *warp, record made)
{
    const struct grid *const grid = warp->block->core->grid;
    const uint64_t block = made >> block_notes_of(warp)->block_shift;
    const struct words thread = thread_words(grid, thread_of(made));
    return block == warp->block->number
               ? words("thread %s", thread.text)
               : words("thread %s of block %s", thread.text, block_words(grid, block).text);
}

struct trail trail_of(record made)
{
    return trail_to(NULL, source_line_numbered(line_number_of(made)));
}

struct words trail_words(const struct warp *warp, struct trail trail)
{
    const struct words own = source_line(site_of_line(warp, trail.lines[0]));
    return trail.lines[1] ? words("%s (called from %s)", own.text, callers_words(trail).text) : own;
}

void earlier_fault(struct warp *warp, record made, struct trail trail, const char *message)
{
    need_one_core(warp->block->core);
    if (is_new_fault(site_of_line(warp, trail.lines[0]), "race"))
        blame_trail(warp->block->core->grid, made >> block_notes_of(warp)->block_shift,
                    thread_of(made), trail, message);
}
