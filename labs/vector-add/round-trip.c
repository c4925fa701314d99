/* The simple ways from host to host: one step after another, or no copies at all. */
#include "variants.h"

void run_kernel(const struct work *work)
{
    add_launcher *const launch = (add_launcher *)work->kernel;
    CUDA_CHECK(launch(work->device[A], work->device[B], work->device[C], work->size, work->block,
                      work->stream));
}

static void upload(const struct work *work)
{
    const size_t bytes = work->size * sizeof(float);
    CUDA_CHECK(cudaMemcpy(work->device[A], work->host[A], bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(work->device[B], work->host[B], bytes, cudaMemcpyHostToDevice));
}

static void download(const struct work *work)
{
    const size_t bytes = work->size * sizeof(float);
    CUDA_CHECK(cudaMemcpy(work->host[C], work->device[C], bytes, cudaMemcpyDeviceToHost));
}

/* `original` and `pinned` are this same code. A copy engine can reach only pinned memory, so the
   driver passes pageable memory through a pinned buffer of its own, on one core. */
void run_in_turn(const struct work *work)
{
    upload(work);
    run_kernel(work);
    download(work);
}

void trace_in_turn(const struct work *work, struct trace *trace)
{
    static const struct {
        const char *name;
        void (*run)(const struct work *work);
    } phases[] = {{"upload", upload}, {"kernel", run_kernel}, {"download", download}};

    const double origin = now_ms();
    for (size_t i = 0; i < COUNT_OF(phases); i++) {
        const double start = now_ms() - origin;
        phases[i].run(work);
        CUDA_CHECK(cudaDeviceSynchronize());
        trace_add(trace, 0, phases[i].name, start, now_ms() - origin);
    }
}

/* Pinned memory can be mapped into the GPU's address space. The kernel's own loads and stores
   then cross the link, in both directions at once. */
void run_zero_copy(const struct work *work)
{
    void *mapped[3];
    for (size_t i = A; i <= C; i++)
        CUDA_CHECK(cudaHostGetDevicePointer(&mapped[i], work->host[i], 0));
    CUDA_CHECK(
        launch_add_wide(mapped[A], mapped[B], mapped[C], work->size, work->block, work->stream));
    CUDA_CHECK(cudaStreamSynchronize(work->stream));
}
