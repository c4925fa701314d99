#include "verify/buffer.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

/* Device arrays are loaded and checked through this much host memory at a time. */
enum { WINDOW_BYTES = 16 << 20, PIECE_BYTES = 256 << 10 };

static char *map_pages(size_t bytes)
{
    void *const pages =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        fail_host_memory(bytes);
    madvise(pages, bytes, MADV_HUGEPAGE); /* only a hint: fewer page faults, quicker pinning */
    return pages;
}

/* Threads split the pages as the threaded variants split their loops, so on a machine with
   several memory nodes each page starts out next to the core that will use it. */
static void fill_pages(char *target, const char *source, size_t bytes)
{
#pragma omp parallel for schedule(static) if (bytes > PIECE_BYTES)
    for (size_t at = 0; at < bytes; at += PIECE_BYTES) {
        if (source)
            memcpy(target + at, source + at, smaller(PIECE_BYTES, bytes - at));
        else
            memset(target + at, POISON, smaller(PIECE_BYTES, bytes - at));
    }
}

/* Pins memory that is already there, which is many times quicker than cudaMallocHost. */
static bool pin(char *pages, size_t bytes)
{
    fill_pages(pages, NULL, bytes);
    return !PINNING_REFUSED(cudaHostRegister(pages, bytes, cudaHostRegisterMapped));
}

static char *window(void)
{
    static char *pages;
    if (!pages) {
        pages = map_pages(WINDOW_BYTES);
        pin(pages, WINDOW_BYTES); /* unpinned, it is only slower */
    }
    return pages;
}

bool buffer_create(struct buffer *buffer, enum place place, size_t bytes, size_t guard_bytes,
                   unsigned char guard_value)
{
    const size_t total = bytes + 2 * guard_bytes;
    void *start = NULL;
    if (place == ON_DEVICE)
        CUDA_CHECK(cudaMalloc(&start, total));
    else
        start = map_pages(total);
    if (place == IN_PINNED && !pin(start, total)) {
        munmap(start, total);
        return false;
    }
    *buffer = (struct buffer){(char *)start + guard_bytes, bytes, place, guard_bytes, guard_value};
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
        munmap(start, buffer->bytes + 2 * buffer->guard_bytes);
    buffer->data = NULL;
}

void buffer_paint_guards(const struct buffer *buffer)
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
    buffer_paint_guards(buffer);
    if (buffer->place == ON_DEVICE)
        CUDA_CHECK(cudaMemset(buffer->data, POISON, buffer->bytes));
    else
        fill_pages(buffer->data, NULL, buffer->bytes);
}

void buffer_load(const struct buffer *buffer, const void *source)
{
    buffer_paint_guards(buffer);
    if (buffer->place != ON_DEVICE) {
        fill_pages(buffer->data, source, buffer->bytes);
        return;
    }
    for (size_t at = 0; at < buffer->bytes; at += WINDOW_BYTES) {
        const size_t bytes = smaller(WINDOW_BYTES, buffer->bytes - at);
        fill_pages(window(), (const char *)source + at, bytes);
        CUDA_CHECK(cudaMemcpy(buffer->data + at, window(), bytes, cudaMemcpyHostToDevice));
    }
}

/* Whole words, so it takes in a few bytes of the guard zone or of the last page's padding. */
uint64_t buffer_checksum(const struct buffer *buffer)
{
    const size_t words = (buffer->bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    uint64_t sum = 0;
#pragma omp parallel for schedule(static) reduction(+ : sum) if (buffer->bytes > PIECE_BYTES)
    for (size_t i = 0; i < words; i++) {
        uint64_t word = 0;
        memcpy(&word, buffer->data + i * sizeof word, sizeof word);
        sum += word * (2 * i + 1); /* an odd factor loses no bit, and notices a swap */
    }
    return sum;
}

/* Up to WINDOW_BYTES of the buffer, where the host can read them until the next call. */
static const char *view(const struct buffer *buffer, const char *from, size_t bytes)
{
    if (buffer->place != ON_DEVICE)
        return from;
    CUDA_CHECK(cudaMemcpy(window(), from, bytes, cudaMemcpyDeviceToHost));
    return window();
}

bool buffer_matches(const struct buffer *buffer, const struct array *array, const void *expected,
                    char *reason)
{
    const size_t size = element_size(array->type);
    for (size_t at = 0; at < buffer->bytes; at += WINDOW_BYTES) {
        const size_t count = smaller(WINDOW_BYTES, buffer->bytes - at) / size;
        const char *const actual = view(buffer, buffer->data + at, count * size);
        const char *const wanted = (const char *)expected + at;
        const size_t i = first_mismatch(array->type, actual, wanted, count, array->tolerance);
        if (i < count) {
            describe_mismatch(reason, array->name, at / size + i, array->type, actual + i * size,
                              wanted + i * size);
            return false;
        }
    }
    return true;
}

bool buffer_guards_intact(const struct buffer *buffer, const struct array *array, char *reason)
{
    const size_t guard = buffer->guard_bytes;
    const size_t size = element_size(array->type);
    if (guard == 0)
        return true;

    const char *const after = view(buffer, buffer->data + buffer->bytes, guard);
    for (size_t i = 0; i < guard; i++) {
        if ((unsigned char)after[i] != buffer->guard_value) {
            snprintf(reason, MESSAGE_SIZE, "%s[%zu] was written, past the end of the array",
                     array->name, array->count + i / size);
            return false;
        }
    }
    const char *const before = view(buffer, buffer->data - guard, guard);
    for (size_t i = 0; i < guard; i++) {
        if ((unsigned char)before[guard - 1 - i] != buffer->guard_value) {
            snprintf(reason, MESSAGE_SIZE, "%s[-%zu] was written, before the start of the array",
                     array->name, 1 + i / size);
            return false;
        }
    }
    return true;
}
