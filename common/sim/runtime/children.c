#include "children.h"

#include "base/hash_table.h"
#include "devices.h"
#include "kernel_run.h"
#include "queue.h"
#include "registry.h"
#include "sim/execute/device_runtime.h"
#include "transfer.h"

#include <stdlib.h>

/* Tail launches do not count, as they are how a kernel writes a loop. */
enum { DEEPEST_NESTING = 4096 };

struct member {
    struct work work; /* first, as that is all that follows() is given */
    struct child_request request;
    const struct member *parent;
    unsigned depth, nesting;
    struct mark mark;
    struct frontier after; /* the other children of its parent that it waits for */
    struct member *next;
};

/* A stream or an event that a kernel has used, and the work that it stands for. */
struct handle {
    struct progress progress;
    struct frontier work;
    struct handle *next;
};

static struct family {
    const struct work *founder;
    struct pool pool;
    struct hash_table by_number; /* those that have started */
    struct member *waiting;      /* in the order in which they will run */
    size_t waiting_in_streams;   /* how many of those are no tail launches */
    struct handle *handles;
    uint64_t size;
} family;

static bool is_tail(const struct member *member)
{
    return member->request.stream == TAIL_STREAM;
}

/* A grid is complete only when all that it has launched is. So two members are in the order of
   those of their ancestors that have one parent. check/parents.h is stricter with a parent itself.
 */
static bool follows(const struct work *work, uint64_t earlier)
{
    const struct member *own = (const struct member *)work;
    const struct member *other = table_find(&family.by_number, &earlier, sizeof earlier);
    if (!other)
        return family.founder->follows(family.founder, earlier);
    while (own->depth > other->depth)
        own = own->parent;
    while (other->depth > own->depth)
        other = other->parent;
    while (own->parent != other->parent) {
        own = own->parent;
        other = other->parent;
    }
    return own == other || is_tail(own) || frontier_covers(&own->after, other->mark);
}

/* ---- Putting a grid's children in order ---- */

static struct handle *new_handle(void)
{
    struct handle *const handle = pool_take(&family.pool, sizeof *handle);
    handle->next = family.handles;
    return family.handles = handle;
}

static struct handle *handle_named(struct hash_table *handles, uint64_t name)
{
    if (name == FIRE_AND_FORGET_STREAM)
        return new_handle();
    void **const slot = table_slot(handles, &name, sizeof name);
    return *slot ? *slot : (*slot = new_handle());
}

/* NULL if the request only joins streams. */
static struct member *place_in_stream(struct hash_table *handles,
                                      const struct child_request *request)
{
    struct handle *const stream = handle_named(handles, request->stream);
    if (request->kind == CHILD_RECORD || request->kind == CHILD_WAIT) {
        struct handle *const event = handle_named(handles, request->event);
        if (request->kind == CHILD_RECORD) {
            frontier_clear(&event->work);
            frontier_add(&event->work, &stream->work);
        } else {
            frontier_add(&stream->work, &event->work);
        }
        return NULL;
    }
    struct member *const member = pool_take(&family.pool, sizeof *member);
    *member = (struct member){.request = *request, .mark = {&stream->progress, ++family.size}};
    member->after = (struct frontier){
        pool_take(&family.pool, stream->work.count * sizeof(struct mark)), stream->work.count};
    for (size_t i = 0; i < stream->work.count; i++)
        member->after.marks[i] = stream->work.marks[i];
    frontier_add_mark(&stream->work, member->mark);
    return member;
}

/* They run before all that is waiting already. */
static void adopt_children(const struct member *parent, struct child_request *request)
{
    struct hash_table handles = {0};
    struct member *in_streams = NULL, *tails = NULL;
    struct member **streams_end = &in_streams, **tails_end = &tails;
    while (request) {
        struct member *const child = place_in_stream(&handles, request);
        if (child) {
            child->parent = parent;
            child->depth = parent->depth + 1;
            child->nesting = parent->nesting + !is_tail(child);
            family.waiting_in_streams += !is_tail(child);
            struct member ***const end = is_tail(child) ? &tails_end : &streams_end;
            **end = child;
            *end = &child->next;
        }
        struct child_request *const next = request->next;
        free(request);
        request = next;
    }
    *tails_end = family.waiting;
    *streams_end = tails;
    family.waiting = in_streams;
    for (; family.handles; family.handles = family.handles->next)
        frontier_clear(&family.handles->work);
    table_free(&handles);
}

/* ---- Running them ---- */

static dim3 as_dim3(struct triple extent)
{
    return (dim3){extent.x, extent.y, extent.z};
}

static cudaError_t grid_command(struct command **made, const struct child_request *request)
{
    const struct kernel_entry *const entry =
        kernel_with_symbol(request->symbol, current_device()->number);
    if (!entry)
        unsupported(request->where, "launching a kernel that the host does not know");
    void **const arguments = resize(NULL, entry->kernel->parameter_count + 1, sizeof *arguments);
    for (size_t i = 0; i < entry->kernel->parameter_count; i++)
        arguments[i] = request->parameters->contents + entry->kernel->parameters[i].offset;
    const cudaError_t error = kernel_command(
        made,
        &(struct launch_request){entry->stand_in, as_dim3(request->grid), as_dim3(request->block),
                                 arguments, .shared_bytes = request->shared_bytes},
        run_kernel);
    free((void *)arguments);
    forget_region(request->parameters);
    region_free(request->parameters, request->where, "its launch");
    return error;
}

static struct span span_at(uint64_t address, size_t bytes)
{
    return plain_span((void *)(uintptr_t)address, bytes); /* NOLINT(*int-to-ptr) */
}

/* The checks are those of the host's calls. NULL if there is nothing to do. */
static struct command *command_for(const struct child_request *request)
{
    static const char *const names[] = {[CHILD_GRID] = "a launch",
                                        [CHILD_COPY] = "cudaMemcpyAsync",
                                        [CHILD_FILL] = "cudaMemsetAsync"};
    call.name = names[request->kind];
    call.where = request->where;
    struct command *command = NULL;
    if (request->kind == CHILD_GRID) {
        if (grid_command(&command, request) != cudaSuccess)
            survivable_fault(request->where, "This launch from a kernel fails, so its work is "
                                             "never done. Test its sizes before it.");
    } else if (request->kind == CHILD_COPY && request->bytes > 0) {
        copy_command(&command, span_at(request->target, request->bytes),
                     span_at(request->source, request->bytes), cudaMemcpyDeviceToDevice);
    } else if (request->bytes > 0) {
        fill_command(&command, span_at(request->target, request->bytes), (unsigned)request->source,
                     1);
    }
    return command;
}

static void run_member(struct member *member)
{
    if (member->nesting > DEEPEST_NESTING)
        fault(member->request.where, "This launch is nested %d deep. Does the recursion end?",
              DEEPEST_NESTING);
    family.waiting_in_streams -= !is_tail(member);
    struct command *const command = command_for(&member->request);
    if (command) {
        member->work = (struct work){command->name.text,
                                     command->where,
                                     number_for_child(family.founder->number),
                                     follows,
                                     family.founder->has_rivals || family.waiting_in_streams > 0,
                                     family.founder->reach,
                                     .launched_at = member->request.notes};
        *table_slot(&family.by_number, &member->work.number, sizeof member->work.number) = member;
        command->run(command, &member->work);
        adopt_children(member, take_child_requests());
    }
    command_drop(command);
    forget_launch_point(member->request.notes);
}

void run_family(const struct command *command, const struct work *work)
{
    run_kernel(command, work);
    struct child_request *const requests = take_child_requests();
    if (!requests)
        return;
    const struct call hosts_call = call;
    const unsigned hosts_device = current_device()->number;
    const cudaError_t hosts_error = last_error;
    make_current(work->reach.device);

    static const struct member founder;
    family = (struct family){work, .size = 0};
    adopt_children(&founder, requests);
    while (family.waiting) {
        struct member *const member = family.waiting;
        family.waiting = member->next;
        run_member(member);
    }
    table_free(&family.by_number);
    pool_free(&family.pool);

    call = hosts_call;
    last_error = hosts_error;
    make_current(hosts_device);
}
