/* cudaMemcpy and cudaMemset: whether the arguments make sense, and when the host must wait. */
#include "sim.h"

#include <sanitizer/asan_interface.h>
#include <string.h>

/* One end of a copy. */
struct end {
    char *address;
    struct region *region;   /* NULL for pageable memory */
    bool on_device, on_host; /* managed memory is both */
};

struct copy {
    struct end target, source; /* a memset has no source */
    size_t bytes;
    int value;
    const char *name;
    site where;
    struct copy *next;
    char staged[];
};

static struct copy *queued_copies;
static struct region *symbols;
static size_t symbol_count;

static const struct region *symbol_at(const void *address)
{
    for (size_t i = 0; i < symbol_count; i++)
        if (region_holds(&symbols[i], address, 1))
            return &symbols[i];
    return NULL;
}

bool is_symbol(const void *address)
{
    return symbol_at(address) != NULL;
}

void *sim_symbol(const volatile void *variable, size_t bytes)
{
    char *const start = (char *)variable;
    if (!is_in_program(start))
        fault(CALLER, "This takes a __device__ or __constant__ variable itself, not a pointer.");
    lock();
    if (!is_symbol(start))
        APPEND(symbols, symbol_count,
               (struct region){.start = start, .bytes = bytes, .space = IN_VARIABLES});
    unlock();
    return start;
}

static struct end examine(const void *address, size_t bytes, const char *verb)
{
    const struct words doing = words("%s %s", call.name, verb);
    if (!address)
        fault(call.where, "%s a null pointer. Did an allocation fail unchecked?", doing.text);
    struct end end = {(char *)address, region_near(address), false, true};
    if (is_symbol(address)) {
        check_bounds(symbol_at(address), address, bytes, doing.text, call.where);
        return (struct end){end.address, end.region, true, false};
    }
    if (end.region && end.region->space != IN_VARIABLES) {
        check_bounds(end.region, address, bytes, doing.text, call.where);
        end.on_host = end.region->space != IN_DEVICE;
        end.on_device = !end.on_host || end.region->space == IN_MANAGED;
        return end;
    }
    const char *const beyond = __asan_region_is_poisoned(end.address, bytes);
    if (beyond)
        fault(call.where,
              "%s %zu bytes of host memory, but only %td of them are allocated. Is the size "
              "right, and has the array been freed?",
              doing.text, bytes, beyond - end.address);
    end.region = NULL;
    return end;
}

static void check_direction(struct end target, struct end source, enum cudaMemcpyKind kind)
{
    static const char *const names[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                        "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};
    if (kind >= cudaMemcpyDefault || ((kind & 1 ? target.on_device : target.on_host) &&
                                      (kind & 2 ? source.on_device : source.on_host)))
        return;
    fault(call.where,
          "The direction is wrong: %s is told %s, but its destination is in %s memory and its "
          "source in %s memory. The destination comes first; in this order the direction is %s.",
          call.name, names[kind], target.on_device ? "device" : "host",
          source.on_device ? "device" : "host", names[2 * source.on_device + target.on_device]);
}

static bool overlaps(struct end end, size_t end_bytes, const char *address, size_t bytes)
{
    return end.on_host && address < end.address + end_bytes && end.address < address + bytes;
}

static const struct copy *copy_in_the_way(const void *address, size_t bytes, bool writing)
{
    const struct copy *copy = queued_copies;
    while (copy && !overlaps(copy->target, copy->bytes, address, bytes) &&
           !(writing && overlaps(copy->source, copy->bytes, address, bytes)))
        copy = copy->next;
    return copy;
}

void check_queued_copies(const void *address, size_t bytes, bool writing, site where)
{
    const struct copy *const copy = copy_in_the_way(address, bytes, writing);
    if (copy)
        fault(where,
              "The host %s memory that the %s at %s may still be using: that call only queued its "
              "work. Synchronise its stream first, or wait for an event recorded after it.",
              writing ? "writes" : "reads", copy->name, source_line(copy->where).text);
}

static size_t note_access(struct end end, const struct copy *copy, enum access access)
{
    if (!end.region)
        return 0;
    check_bounds(end.region, end.address, copy->bytes, "This copy uses", copy->where);
    if (access == READ || !copy->source.address)
        return history_add(end.region, end.address, copy->bytes, access, copy->where);
    history_add_copy(end.region, end.address, copy->source.address, copy->bytes, copy->where);
    return 0;
}

static void perform(void *details)
{
    struct copy *const copy = details;
    struct copy **link = &queued_copies;
    while (*link && *link != copy)
        link = &(*link)->next;
    if (*link)
        *link = copy->next;

    const size_t unwritten = note_access(copy->source, copy, READ);
    if (unwritten == copy->bytes)
        fault(copy->where,
              "%s copies from %s, but nothing was ever written there. Did the kernel run, and is "
              "this the array that it writes?",
              copy->name, region_words(copy->source.region).text);
    if (unwritten)
        warn(copy->where, "%zu of the bytes that %s copies from %s were never written.", unwritten,
             copy->name, region_words(copy->source.region).text);
    note_access(copy->target, copy, WRITE);
    if (program_ended && !copy->target.region)
        return; /* it may have been on the stack of main() */
    if (copy->source.address)
        memmove(copy->target.address, copy->source.address, copy->bytes);
    else
        memset(copy->target.address, copy->value, copy->bytes);
}

static void queue_copy(struct end target, struct end source, int value, size_t bytes,
                       cudaStream_t stream)
{
    /* The driver takes pageable memory into a buffer of its own before the call returns. */
    const bool stage = source.address && !source.region;
    if (stage && copy_in_the_way(source.address, bytes, false)) {
        run_stream(stream);
        check_queued_copies(source.address, bytes, false, call.where);
    }
    struct copy *const copy = resize(NULL, 1, sizeof *copy + (stage ? bytes : 0));
    *copy = (struct copy){target, source, bytes, value, call.name, call.where, NULL};
    if (stage)
        copy->source = (struct end){.address = memcpy(copy->staged, source.address, bytes)};
    if (copy->target.on_host || copy->source.on_host) {
        copy->next = queued_copies;
        queued_copies = copy;
    }
    enqueue(stream, (struct task){.run = perform, .details = copy}, NULL);
}

static cudaError_t copy_memory(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                               cudaStream_t stream, bool blocking)
{
    if (bytes == 0)
        return cudaSuccess;
    const struct end target = examine(to, bytes, "writes");
    const struct end source = examine(from, bytes, "reads");
    check_direction(target, source, kind);

    /* cudaMemcpy returns early in two cases: within the device, and once an upload is staged. */
    const bool staged_upload = !source.region && !target.on_host;
    if (blocking && staged_upload)
        run_stream(stream);
    queue_copy(target, source, 0, bytes, stream);
    if ((blocking && !staged_upload && (target.on_host || source.on_host)) ||
        (!target.on_device && !source.on_device))
        run_stream(stream);
    return cudaSuccess;
}

static cudaError_t set_memory(void *to, int value, size_t bytes, cudaStream_t stream, bool blocking)
{
    if (bytes == 0)
        return cudaSuccess;
    const struct end target = examine(to, bytes, "writes");
    if (!target.region)
        fault(call.where, "%s was given a host pointer. For host memory, use memset.", call.name);
    queue_copy(target, (struct end){0}, value, bytes, stream);
    if (blocking && target.on_host)
        run_stream(stream);
    return cudaSuccess;
}

cudaError_t cudaMemcpy(void *target, const void *source, size_t bytes, enum cudaMemcpyKind kind)
{
    BEGIN_CALL();
    return copy_memory(target, source, bytes, kind, NULL, true);
}

cudaError_t cudaMemcpyAsync(void *target, const void *source, size_t bytes,
                            enum cudaMemcpyKind kind, cudaStream_t stream)
{
    BEGIN_CALL();
    return copy_memory(target, source, bytes, kind, stream, false);
}

cudaError_t cudaMemset(void *target, int value, size_t bytes)
{
    BEGIN_CALL();
    return set_memory(target, value, bytes, NULL, true);
}

cudaError_t cudaMemsetAsync(void *target, int value, size_t bytes, cudaStream_t stream)
{
    BEGIN_CALL();
    return set_memory(target, value, bytes, stream, false);
}
