/* Whether a load or a store is allowed: a kernel's in memory that the GPU can reach, within its
   array, and of something that was written; the host's not in device memory, nor too early. */
#include "sim.h"

#include <sanitizer/asan_interface.h>
#include <string.h>

/* The next store binds a shared variable's name, and is none of the program's. */
static bool binding_shared;

static const char *verb(enum access access)
{
    return access == READ ? "reads" : access == WRITE ? "writes" : "updates";
}

void check_bounds(const struct region *region, const void *address, size_t bytes, const char *doing,
                  site where)
{
    if (region_holds(region, address, bytes))
        return;
    if (region->freed)
        fault(where, "%s %s, which was freed at %s.", doing, region_words(region).text,
              source_line(region->freed).text);
    const ptrdiff_t offset = (const char *)address - region->start;
    const bool element = bytes <= 16 && offset % (ptrdiff_t)bytes == 0 && region->bytes >= bytes;
    fault(where, "Out of bounds: %s %zu bytes at offset %td of %s, which is %s.%s %s", doing, bytes,
          offset, region_words(region).text, offset < 0 ? "before its start" : "past its end",
          element ? words(" That is element %td, and the last is %zu.", offset / (ptrdiff_t)bytes,
                          region->bytes / bytes - 1)
                        .text
                  : "",
          running_thread ? "Is there a check on the index, and was the size given in bytes?"
                         : "Sizes are in bytes.");
}

__attribute__((noreturn)) static void report_stray(const void *address, enum access access,
                                                   site where)
{
    char name[1];
    void *start = NULL;
    size_t bytes = 0;
    const char *const kind = __asan_locate_address((void *)address, name, 1, &start, &bytes);
    if ((uintptr_t)address < 1 << 20)
        fault(where, "This thread %s through a null pointer. Was the array allocated?",
              verb(access));
    if (strcmp(kind, "heap") == 0 || strcmp(kind, "stack") == 0)
        fault(where,
              "This thread %s host memory, which a GPU cannot reach: a host pointer was given to "
              "the kernel. Allocate with cudaMalloc, copy the data there, and pass that pointer.",
              verb(access));
    fault(where,
          "This thread %s memory that belongs to no device array: either a host pointer was given "
          "to the kernel, or an index is far out of bounds.",
          verb(access));
}

/* One thread runs at a time, so one that waits in a loop for another would wait for ever. */
static void notice_spinning(const void *address, site where)
{
    static const void *last_address;
    static uint64_t last_step, repeats;
    repeats = address == last_address && step == last_step ? repeats + 1 : 0;
    last_address = address;
    last_step = step;
    if (repeats == 1 << 25)
        unsupported(where, "waiting in a loop for another thread");
}

static void check_in_kernel(const char *address, size_t bytes, enum access access, site where)
{
    /* An instruction tends to keep to one array. */
    static struct region *recent[256];
    struct region **const region = &recent[(uintptr_t)where % 256];
    if (!*region || !region_holds(*region, address, bytes)) {
        if ((uintptr_t)address - (uintptr_t)running_launch->arguments <
            running_launch->argument_bytes)
            return;
        *region = region_near(address);
        if (!*region && is_in_program(address))
            return; /* a constant */
        if (!*region)
            report_stray(address, access, where);
        if (!region_holds(*region, address, bytes))
            check_bounds(*region, address, bytes, words("this thread %s", verb(access)).text,
                         where);
    }
    if ((*region)->space == IN_VARIABLES && binding_shared && access == WRITE) {
        binding_shared = false;
        return;
    }
    notice_spinning(address, where);

    /* Not for a part of the bytes, which may be a structure's padding. */
    if (history_add(*region, address, bytes, access, where) == bytes &&
        (access == READ || access == ATOMIC))
        fault(
            where, "Uninitialised: this thread %s offset %td of %s, which nothing has written. %s",
            verb(access), address - (*region)->start, region_words(*region).text,
            (*region)->space == IN_SHARED
                ? "Shared memory starts as garbage in each block. If another thread is to write "
                  "it first, a __syncthreads() is missing between the two."
                : "Device memory starts as garbage: copy to it or cudaMemset it first. If another "
                  "block or stream is to write it, nothing makes this thread wait for that.");
}

static void check_on_host(const char *address, size_t bytes, enum access access, site where)
{
    if (__asan_address_is_poisoned(address) || __asan_address_is_poisoned(address + bytes - 1))
        fault(where, "The host %s outside an array that it allocated, or one that it has freed.",
              verb(access));
    if (!is_simulated_memory(address) && !work_is_queued())
        return;
    lock();
    struct region *const region = region_near(address);
    if (region && (region->space == IN_DEVICE || region->space == IN_SHARED))
        fault(where, "The host %s %s, which only the GPU can reach. Use cudaMemcpy.", verb(access),
              region_words(region).text);
    if (region && !region_holds(region, address, bytes))
        check_bounds(region, address, bytes, words("the host %s", verb(access)).text, where);
    check_queued_copies(address, bytes, access != READ, where);

    /* Which memory a queued kernel will touch is not known until it runs. */
    if (region && work_is_queued() && !running_task)
        history_add(region, address, bytes, access, where);
    unlock();
}

void check_access(const void *address, size_t bytes, enum access access, site where)
{
    const struct thread *const thread = running_thread;
    if (bytes == 0)
        return;
    if (!thread)
        check_on_host(address, bytes, access, where);
    else if ((uintptr_t)address - (uintptr_t)thread->fiber->stack >= STACK_BYTES)
        check_in_kernel(address, bytes, access, where);
}

void sim_atomic_load(const void *address, void *value, size_t bytes, bool needs_value)
{
    thread_here(CALLER, "An atomic function");
    if ((uintptr_t)address % bytes)
        fault(CALLER, "Misaligned: an atomic on %zu bytes needs an address that they divide.",
              bytes);
    check_access(address, bytes, needs_value ? ATOMIC : ATOMIC_OVERWRITE, CALLER);
    memcpy(value, address, bytes);
}

void sim_atomic_store(void *address, const void *value, size_t bytes)
{
    memcpy(address, value, bytes);
}

void *sim_shared(const char *name, size_t bytes)
{
    if (bytes > MOST_SHARED_BYTES)
        fault(CALLER, "%s takes %zu bytes, and a block has only %d of shared memory.", name, bytes,
              MOST_SHARED_BYTES);
    binding_shared = running_thread != NULL;
    return shared_memory(name, bytes);
}

/* A kernel may use global variables, as g++ cannot tell those of the device from the host's. */
void sim_check_argument(const char *kernel, const volatile void *pointer)
{
    if (is_in_program((const void *)pointer) && !is_symbol((const void *)pointer))
        fault(CALLER,
              "A host pointer is given to kernel %s: the address of a global array, which a GPU "
              "cannot reach. Allocate with cudaMalloc, copy the data there, and pass that pointer.",
              kernel);
}
