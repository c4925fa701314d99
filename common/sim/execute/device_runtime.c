#include "device_runtime.h"

#include "base/text.h"
#include "device_library.h"
#include "memory.h"
#include "stop.h"

#include <cuda_runtime_api.h>
#include <string.h>

enum { PER_THREAD_STREAM = 2, FIRST_HANDLE = 0x100 };
#define OF_BLOCK ((uint64_t)1 << 62)
#define OF_THREAD ((uint64_t)1 << 63)

static struct child_request *requests, **requests_end = &requests;
static struct child_request *unlaunched; /* whose parameters are being written */

/* Of streams and events. Those of the running launch lie between these two. */
static uint64_t first_handle = FIRST_HANDLE, next_handle = FIRST_HANDLE;

struct child_request *take_child_requests(void)
{
    struct child_request *const taken = requests;
    requests = NULL;
    requests_end = &requests;
    first_handle = next_handle;
    return taken;
}

static struct warp *warp_of_caller(struct caller caller)
{
    return warp_of(caller.registers);
}

static const struct launch *launch_of(struct caller caller)
{
    return warp_of_caller(caller)->block->core->grid->launch;
}

static uint64_t own_handle(struct caller caller, uint64_t handle, const char *kind)
{
    if (handle < first_handle || handle >= next_handle)
        blame_caller(caller, words("This %s was not created by this launch. One from the host, or "
                                   "from another kernel, cannot be used in a kernel.",
                                   kind));
    return handle;
}

/* In a kernel, each block has a default stream of its own. */
static uint64_t stream_for(struct caller caller, uint64_t handle)
{
    const struct warp *const warp = warp_of_caller(caller);
    if (handle < PER_THREAD_STREAM)
        return OF_BLOCK | warp->block->number;
    if (handle == PER_THREAD_STREAM)
        return OF_THREAD | (warp->block->number * MAX_WARPS + warp->index) * WARP_SIZE |
               caller.lane;
    if (handle == TAIL_STREAM || handle == FIRE_AND_FORGET_STREAM)
        return handle;
    return own_handle(caller, handle, "stream");
}

static struct child_request *new_request(struct child_request fields)
{
    struct child_request *const request = resize(NULL, 1, sizeof *request);
    *request = fields;
    return request;
}

static uint64_t queue(struct caller caller, struct child_request *request, uint64_t stream)
{
    request->stream = stream_for(caller, stream);
    request->where = caller_site(caller);
    request->next = NULL;
    *requests_end = request;
    requests_end = &request->next;
    return cudaSuccess;
}

static uint64_t shareable(struct caller caller, uint64_t pointer)
{
    const uint64_t window = pointer >> WINDOW_SHIFT;
    if ((window == SHARED_MEMORY || window == LOCAL_MEMORY) &&
        can_reach(warp_of_caller(caller), caller.instruction, pointer, 1))
        blame_caller(caller, words("This passes on a pointer to %s, which work that a kernel "
                                   "launches cannot reach. Put the data in global memory.",
                                   window == SHARED_MEMORY ? "the block's shared memory"
                                                           : "one of the thread's own variables"));
    return pointer;
}

/* ---- kernel<<<grid, block>>>(arguments)

   The compiler asks for a buffer, stores the arguments there, and then launches the buffer. ---- */

static struct triple triple_from(struct caller caller, unsigned first)
{
    return (struct triple){(unsigned)argument(caller, first), (unsigned)argument(caller, first + 1),
                           (unsigned)argument(caller, first + 2)};
}

static uint64_t get_buffer(struct caller caller)
{
    const struct function *const kernel = function_at(argument(caller, 0));
    if (!kernel || !kernel->is_kernel)
        blame_caller(caller, words("This launches through a pointer that is not a kernel's. Take "
                                   "the kernel's address in device code."));
    struct region *const parameters = region_allocate_on_heap(
        kernel->parameter_bytes, launch_of(caller)->reach.device, caller_site(caller));
    if (!parameters)
        blame_caller(caller, words("There is no room for more launches. Do they ever end?"));
    unlaunched = new_request(
        (struct child_request){CHILD_GRID, .symbol = kernel->name, .grid = triple_from(caller, 1),
                               .block = triple_from(caller, 4), .shared_bytes = argument(caller, 7),
                               .parameters = parameters, .next = unlaunched});
    return parameters->start;
}

static uint64_t launch_buffer(struct caller caller)
{
    struct child_request **link = &unlaunched;
    while (*link && (*link)->parameters->start != argument(caller, 0))
        link = &(*link)->next;
    struct child_request *const request = *link;
    if (!request)
        blame_caller(caller, words("This launches a buffer that cudaGetParameterBuffer did not "
                                   "give, or that has been launched before."));
    *link = request->next;
    for (size_t at = 0; at + sizeof(uint64_t) <= request->parameters->bytes; at += sizeof(uint64_t))
        shareable(caller, *(const uint64_t *)(request->parameters->contents + at));
    struct warp *const warp = warp_of_caller(caller);
    if (observer_of(warp)->launches && argument(caller, 1) != TAIL_STREAM)
        request->notes = observer_of(warp)->launches(warp, caller.lane);
    return queue(caller, request, argument(caller, 1));
}

/* ---- The other calls. One that would fail is a fault, so there is never a last error. ---- */

static uint64_t queue_transfer(struct caller caller, enum child_kind kind, uint64_t stream)
{
    return queue(
        caller,
        new_request((struct child_request){kind, .target = shareable(caller, argument(caller, 0)),
                                           .source = shareable(caller, argument(caller, 1)),
                                           .bytes = argument(caller, 2)}),
        stream);
}

static uint64_t copy(struct caller caller)
{
    return queue_transfer(caller, CHILD_COPY, argument(caller, 4));
}

static uint64_t fill(struct caller caller)
{
    return queue_transfer(caller, CHILD_FILL, argument(caller, 3));
}

static uint64_t create(struct caller caller, unsigned needed_flag, const char *flag_name)
{
    if (!(argument(caller, 1) & needed_flag))
        blame_caller(caller, words("In a kernel, this call needs the flag %s.", flag_name));
    write_value(caller, argument(caller, 0), sizeof next_handle, next_handle++);
    return cudaSuccess;
}

static uint64_t create_stream(struct caller caller)
{
    return create(caller, cudaStreamNonBlocking, "cudaStreamNonBlocking");
}

static uint64_t create_event(struct caller caller)
{
    return create(caller, cudaEventDisableTiming, "cudaEventDisableTiming");
}

static uint64_t queue_event(struct caller caller, enum child_kind kind, uint64_t event,
                            uint64_t stream)
{
    if (stream == TAIL_STREAM || stream == FIRE_AND_FORGET_STREAM)
        blame_caller(caller, words("Events cannot be used with cudaStreamTailLaunch or "
                                   "cudaStreamFireAndForget. Create a stream for this work."));
    return queue(
        caller,
        new_request((struct child_request){kind, .event = own_handle(caller, event, "event")}),
        stream);
}

static uint64_t record_event(struct caller caller)
{
    return queue_event(caller, CHILD_RECORD, argument(caller, 0), argument(caller, 1));
}

static uint64_t wait_for_event(struct caller caller)
{
    return queue_event(caller, CHILD_WAIT, argument(caller, 1), argument(caller, 0));
}

/* If the heap is full this does fail, as programs test for that. */
static uint64_t take_memory(struct caller caller)
{
    const uint64_t start = allocate_on_heap(caller, argument(caller, 1));
    write_value(caller, argument(caller, 0), sizeof start, start);
    return start ? cudaSuccess : cudaErrorMemoryAllocation;
}

static uint64_t free_memory(struct caller caller)
{
    free_on_heap(caller, argument(caller, 0));
    return cudaSuccess;
}

static uint64_t get_device(struct caller caller)
{
    write_value(caller, argument(caller, 0), sizeof(int), launch_of(caller)->reach.device);
    return cudaSuccess;
}

static uint64_t count_devices(struct caller caller)
{
    write_value(caller, argument(caller, 0), sizeof(int), device_count());
    return cudaSuccess;
}

static uint64_t get_attribute(struct caller caller)
{
    const int value =
        launch_of(caller)->attribute((unsigned)argument(caller, 1), (int)argument(caller, 2));
    write_value(caller, argument(caller, 0), sizeof value, (uint32_t)value);
    return cudaSuccess;
}

static uint64_t succeed(struct caller caller)
{
    (void)caller;
    return cudaSuccess;
}

static uint64_t peek_at_error(struct caller caller)
{
    return warp_of(caller.registers)->last_errors[caller.lane];
}

static uint64_t take_error(struct caller caller)
{
    const uint64_t error = peek_at_error(caller);
    warp_of(caller.registers)->last_errors[caller.lane] = cudaSuccess;
    return error;
}

/* As pinned memory, every device can read it. */
static uint64_t text_for_device(const char *text)
{
    static struct hash_table placed;
    struct region **const region = (struct region **)table_slot(&placed, text, strlen(text));
    if (!*region && (*region = region_allocate(strlen(text) + 1, IN_PINNED, NULL)))
        memcpy((*region)->contents, text, strlen(text) + 1);
    return *region ? (*region)->start : 0;
}

static uint64_t error_name(struct caller caller)
{
    return text_for_device(cudaGetErrorName((cudaError_t)argument(caller, 0)));
}

static uint64_t error_string(struct caller caller)
{
    return text_for_device(cudaGetErrorString((cudaError_t)argument(caller, 0)));
}

/* The first type is the result's. */
static const struct runtime_call {
    const char *name;
    uint64_t (*run)(struct caller caller);
    unsigned source_count;
    enum type types[9];
} calls[] = {{"GetParameterBufferV2", get_buffer, 8, {B64, B64, B32, B32, B32, B32, B32, B32, B32}},
             {"LaunchDeviceV2", launch_buffer, 2, {B32, B64, B64}},
             {"MemcpyAsync", copy, 5, {B32, B64, B64, B64, B32, B64}},
             {"MemsetAsync", fill, 4, {B32, B64, B32, B64, B64}},
             {"StreamCreateWithFlags", create_stream, 2, {B32, B64, B32}},
             {"StreamDestroy", succeed, 1, {B32, B64}},
             {"StreamWaitEvent", wait_for_event, 3, {B32, B64, B64, B32}},
             {"EventCreateWithFlags", create_event, 2, {B32, B64, B32}},
             {"EventRecord", record_event, 2, {B32, B64, B64}},
             {"EventRecordWithFlags", record_event, 3, {B32, B64, B64, B32}},
             {"EventDestroy", succeed, 1, {B32, B64}},
             {"Malloc", take_memory, 2, {B32, B64, B64}},
             {"Free", free_memory, 1, {B32, B64}},
             {"GetDevice", get_device, 1, {B32, B64}},
             {"GetDeviceCount", count_devices, 1, {B32, B64}},
             {"DeviceGetAttribute", get_attribute, 3, {B32, B64, B32, B32}},
             {"GetLastError", take_error, 0, {B32}},
             {"PeekAtLastError", peek_at_error, 0, {B32}},
             {"GetErrorName", error_name, 1, {B64, B32}},
             {"GetErrorString", error_string, 1, {B64, B32}}};

void run_runtime_call(struct registers *registers, const struct instruction *instruction)
{
    need_one_core(warp_of(registers)->block->core);
    EACH_LANE_IN (lane, registers->active) {
        const uint64_t result =
            calls[instruction->mode].run((struct caller){registers, instruction, lane});
        if (instruction->operands[0].bytes == sizeof result)
            OPERAND(uint64_t, 0)[lane] = result;
        else
            OPERAND(uint32_t, 0)[lane] = (uint32_t)result;
        if (result && calls[instruction->mode].types[0] == B32 && instruction->source_count)
            warp_of(registers)->last_errors[lane] = (uint16_t)result;
    }
}

bool decode_runtime_call(const char *name, struct operation *operation)
{
    static const char prefix[] = "__cudaCDP2";
    for (unsigned i = 0; starts_with(name, prefix) && i < COUNT_OF(calls); i++) {
        const char *const rest = name + strlen(prefix);
        if (strcmp(rest, calls[i].name) == 0 ||
            strcmp(rest, words("%s_ptsz", calls[i].name).text) == 0) {
            *operation = (struct operation){run_runtime_call,      i,  USES_MEMORY, MEMORY, 1,
                                            calls[i].source_count, {0}};
            memcpy(operation->types, calls[i].types, sizeof calls[i].types);
            return true;
        }
    }
    return false;
}
