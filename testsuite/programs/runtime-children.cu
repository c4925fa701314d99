// Kernels that launch kernels. A case that gpulab.sim/devices.exp does not list must pass, and in
// the others a comment marks the fault.
#include "runtime-cases.h"

enum { THREADS = 64 };

__global__ void put(int *out, int value)
{
    *out = value; // in the kernel
}

__global__ void twice(int *values)
{
    values[blockIdx.x * blockDim.x + threadIdx.x] *= 2; // in the kernel
}

__global__ void add_one(int *values)
{
    values[threadIdx.x] += 1;
}

// ---- Order ----

__global__ void fill_and_launch(int *values, bool waits)
{
    int *const own = values + blockIdx.x * THREADS;
    own[threadIdx.x] = (int)threadIdx.x;
    if (waits)
        __syncthreads();
    if (threadIdx.x == 0) {
        twice<<<1, THREADS>>>(own);
        add_one<<<1, THREADS>>>(own);
    }
}

CASE(a_child_sees_what_its_block_has_waited_for)
{
    int *const values = garbage(40 * THREADS);
    fill_and_launch<<<40, THREADS>>>(values, true);
    EXPECT(element(values, 40 * THREADS - 1) == 2 * (THREADS - 1) + 1);
}

CASE(barrier_missing_before_a_launch)
{
    fill_and_launch<<<1, THREADS>>>(garbage(THREADS), false); // in twice
}

__global__ void tail_first(int *values)
{
    values[blockIdx.x] = 1;
    if (blockIdx.x == 0)
        twice<<<2, 1, 0, cudaStreamTailLaunch>>>(values);
    else
        add_one<<<1, 1, 0, cudaStreamFireAndForget>>>(values + 1);
}

CASE(a_tail_launch_waits_for_the_grid_and_its_children)
{
    int *const values = garbage(2);
    tail_first<<<2, 1>>>(values);
    EXPECT(element(values, 0) == 2 && element(values, 1) == 4);
}

__global__ void count_down(int *value, int left, bool by_tail)
{
    cudaStream_t stream = by_tail ? cudaStreamTailLaunch : 0;
    *value += 1;
    if (left > 1)
        count_down<<<1, 1, 0, stream>>>(value, left - 1, by_tail); // in the kernel
}

CASE(tail_launches_make_a_long_loop)
{
    int *const value = zeros(1);
    count_down<<<1, 1>>>(value, 5000, true);
    count_down<<<1, 1>>>(value, 20, false);
    EXPECT(fetch(value) == 5020);
}

CASE(recursion_that_does_not_end)
{
    count_down<<<1, 1>>>(zeros(1), 1 << 30, false);
}

__global__ void in_two_streams(int *value, bool joins)
{
    cudaStream_t first, second;
    cudaEvent_t event;
    cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    count_down<<<1, 1, 0, first>>>(value, 3, false);
    cudaEventRecord(event, first);
    if (joins)
        cudaStreamWaitEvent(second, event, 0);
    twice<<<1, 1, 0, second>>>(value);
}

CASE(an_event_joins_a_kernels_streams)
{
    int *const value = zeros(1);
    in_two_streams<<<1, 1>>>(value, true);
    EXPECT(fetch(value) == 6);
}

CASE(streams_of_a_kernel_race)
{
    in_two_streams<<<1, 1>>>(zeros(1), false); // in twice
}

__global__ void launch_put(int *value, unsigned blocks, cudaStream_t stream)
{
    put<<<blocks, 1, 0, stream>>>(value, 5); // in the kernel
}

CASE(the_hosts_streams_wait_for_children)
{
    int *const value = zeroed_ints(1);
    cudaStream_t first = new_stream(), second = new_stream();
    launch_put<<<1, 1, 0, first>>>(value, 1, 0);
    hand_over(first, second);
    twice<<<1, 1, 0, second>>>(value);
    put<<<1, 1, 0, new_stream()>>>(garbage(1), 0);
    OK(cudaDeviceSynchronize());
    EXPECT(fetch(value) == 10);
}

CASE(child_races_with_another_of_the_hosts_streams)
{
    int *const value = zeroed_ints(1);
    launch_put<<<1, 1, 0, new_stream()>>>(value, 1, 0);
    twice<<<1, 1, 0, new_stream()>>>(value); // in twice
}

__global__ void read_childs_result(int *values)
{
    put<<<1, 1>>>(values, 1);
    values[1] = values[0];
}

CASE(parent_reads_its_childs_result)
{
    read_childs_result<<<1, 1>>>(zeros(2)); // in put
}

// ---- The other calls, and their arguments ----

__global__ void use_the_runtime(int *out)
{
    int *scratch, device;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&out[1], cudaDevAttrWarpSize, device);
    out[2] = cudaGetErrorName(cudaGetLastError())[4];
    cudaMalloc(&scratch, sizeof *scratch);
    cudaMemsetAsync(scratch, 1, sizeof *scratch);
    cudaMemcpyAsync(out, scratch, sizeof *out, cudaMemcpyDeviceToDevice);
}

CASE(a_kernel_allocates_fills_and_copies)
{
    OK(cudaSetDevice(1));
    int *const out = garbage(3);
    use_the_runtime<<<1, 1>>>(out);
    EXPECT(element(out, 0) == 0x01010101 && element(out, 1) == 32 && element(out, 2) == 'S');
}

__global__ void pass_shared(void)
{
    __shared__ int value;
    int *volatile const pointer = &value; // or nvcc would refuse it
    put<<<1, 1>>>(pointer, 1);            // in the kernel
}

CASE(shared_memory_for_a_child)
{
    pass_shared<<<1, 1>>>();
}

CASE(hosts_stream_in_a_kernel)
{
    launch_put<<<1, 1>>>(zeros(1), 1, new_stream());
}

CASE(child_of_no_blocks)
{
    launch_put<<<1, 1>>>(zeros(1), 0, 0);
}

__global__ void ask_for_too_much(int *errors)
{
    void *memory;
    errors[0] = cudaMalloc(&memory, (size_t)1 << 40);
    errors[1] = cudaPeekAtLastError();
    errors[2] = cudaGetLastError();
    errors[3] = cudaGetLastError();
}

CASE(a_kernel_remembers_its_last_error)
{
    int *const errors = garbage(4);
    ask_for_too_much<<<1, 1>>>(errors);
    for (size_t i = 0; i < 4; i++)
        EXPECT(element(errors, i) == (i < 3 ? cudaErrorMemoryAllocation : cudaSuccess));
}
