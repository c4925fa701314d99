#include "device/buffer.h"

#include "base/chunk.h"
#include "base/pages.h"
#include "base/program.h"
#include "device/cuda_check.h"
#include "problem/compare.h"
#include "problem/elements.h"
#include "problem/guards.h"
#include "problem/task.h"

#include <string.h>

/* Device arrays are loaded and checked through this much host memory at a time. */
enum { WINDOW_BYTES = 16 << 20 };

/* Pins memory that is already there, which is many times quicker than cudaMallocHost. */
static bool pin(char *pages, size_t bytes)
{
    pages_fill(pages, POISON, bytes);
    return !PINNING_REFUSED(cudaHostRegister(pages, bytes, cudaHostRegisterMapped));
}

static char *window(void)
{
    static char *pages;
    if (!pages) {
        pages = pages_map(WINDOW_BYTES);
        pin(pages, WINDOW_BYTES); /* unpinned, it is only slower */
    }
    return pages;
}

bool buffer_create(struct buffer *buffer, enum place place, size_t bytes)
{
    const size_t at_least_one = bytes ? bytes : 1; /* an empty array still has an address */
    void *start = NULL;
    if (place == ON_DEVICE)
        CUDA_CHECK(cudaMalloc(&start, at_least_one));
    else
        start = pages_map(at_least_one);
    if (place == IN_PINNED && !pin(start, at_least_one)) {
        pages_unmap(start, at_least_one);
        return false;
    }
    *buffer = (struct buffer){.data = start, .bytes = bytes, .place = place};
    return true;
}

bool buffer_create_for(struct buffer *buffer, enum place place, const struct gpulab_task *task,
                       size_t n, bool guards)
{
    const size_t bytes = array_bytes(&task->arrays[n]);
    const size_t guard_bytes = guards ? GUARD_BYTES : 0;
    if (!buffer_create(buffer, place, bytes + 2 * guard_bytes))
        return false;
    *buffer =
        (struct buffer){buffer->data + guard_bytes, bytes, place, guard_bytes, guard_value(n)};
    return true;
}

void buffer_destroy(struct buffer *buffer)
{
    if (!buffer->data)
        return;
    char *const start = buffer->data - buffer->guard_bytes;
    if (buffer->place == IN_PINNED)
        CUDA_CHECK(cudaHostUnregister(start));
    if (buffer->place == ON_DEVICE)
        CUDA_CHECK(cudaFree(start));
    else
        pages_unmap(start, buffer->bytes + 2 * buffer->guard_bytes);
    buffer->data = NULL;
}

static void paint_guards(const struct buffer *buffer)
{
    char *const zones[] = {buffer->data - buffer->guard_bytes, buffer->data + buffer->bytes};
    for (size_t i = 0; i < COUNT_OF(zones) && buffer->guard_bytes; i++) {
        if (buffer->place == ON_DEVICE)
            CUDA_CHECK(cudaMemset(zones[i], buffer->guard_value, buffer->guard_bytes));
        else
            memset(zones[i], buffer->guard_value, buffer->guard_bytes);
    }
}

void buffer_poison(const struct buffer *buffer)
{
    paint_guards(buffer);
    if (buffer->place == ON_DEVICE)
        CUDA_CHECK(cudaMemset(buffer->data, POISON, buffer->bytes));
    else
        pages_fill(buffer->data, POISON, buffer->bytes);
}

void buffer_load(const struct buffer *buffer, const void *source)
{
    paint_guards(buffer);
    if (buffer->place != ON_DEVICE) {
        pages_copy(buffer->data, source, buffer->bytes);
        return;
    }
    for (size_t at = 0; at < buffer->bytes; at += WINDOW_BYTES) {
        const size_t bytes = smaller(WINDOW_BYTES, buffer->bytes - at);
        pages_copy(window(), (const char *)source + at, bytes);
        CUDA_CHECK(cudaMemcpy(buffer->data + at, window(), bytes, cudaMemcpyHostToDevice));
    }
}

/* Up to WINDOW_BYTES of the buffer, where the host can read them until the next call. */
static const char *view(const struct buffer *buffer, const char *from, size_t bytes)
{
    if (buffer->place != ON_DEVICE)
        return from;
    CUDA_CHECK(cudaMemcpy(window(), from, bytes, cudaMemcpyDeviceToHost));
    return window();
}

void buffer_read(const struct buffer *buffer, void *target)
{
    for (size_t at = 0; at < buffer->bytes; at += WINDOW_BYTES) {
        const size_t bytes = smaller(WINDOW_BYTES, buffer->bytes - at);
        pages_copy((char *)target + at, view(buffer, buffer->data + at, bytes), bytes);
    }
}

bool buffer_matches(const struct buffer *buffer, const struct gpulab_array *array,
                    const void *expected, struct squares *squares, char *reason)
{
    const size_t size = element_size(array->type);
    const size_t expected_size = element_size(as_expected(array).type);
    *squares = (struct squares){0, 0};
    for (size_t at = 0; at < buffer->bytes; at += WINDOW_BYTES) {
        const size_t bytes = smaller(WINDOW_BYTES, buffer->bytes - at);
        if (!elements_compare(array, at / size, bytes / size,
                              view(buffer, buffer->data + at, bytes),
                              (const char *)expected + at / size * expected_size, squares, reason))
            return false;
    }
    return true;
}

bool buffer_guards_intact(const struct buffer *buffer, const struct gpulab_task *task, size_t n,
                          char *reason)
{
    const char *const after = buffer->data + buffer->bytes;
    const char *const before = buffer->data - buffer->guard_bytes;
    return buffer->guard_bytes == 0 ||
           (guard_intact(task, n, GUARD_AFTER, view(buffer, after, GUARD_BYTES), reason) &&
            guard_intact(task, n, GUARD_BEFORE, view(buffer, before, GUARD_BYTES), reason));
}
