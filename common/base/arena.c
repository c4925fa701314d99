#include "base/arena.h"

#include "base/status.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SMALLEST_CHUNK = 32 << 10, LARGEST_CHUNK = 8 << 20, HUGE_PAGE = 2 << 20 };

struct pool_chunk {
    struct pool_chunk *next;
    size_t bytes;
};

static void *or_give_up(void *memory, size_t bytes)
{
    if (memory && memory != MAP_FAILED)
        return memory;
    fprintf(stderr, "simulator: out of host memory (%zu more bytes). Try a smaller size.\n", bytes);
    _exit(STATUS_SYSTEM);
}

void *resize(void *memory, size_t count, size_t size)
{
    return or_give_up(reallocarray(memory, count ? count : 1, size), count * size);
}

void *allocate_zeros(size_t count, size_t size)
{
    return or_give_up(calloc(count ? count : 1, size), count * size);
}

void *map_zeros(size_t bytes)
{
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    return or_give_up(mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, -1, 0), bytes);
}

static void add_chunk(struct pool *pool, size_t needed)
{
    if (pool->chunk_bytes < LARGEST_CHUNK)
        pool->chunk_bytes = pool->chunk_bytes ? 2 * pool->chunk_bytes : SMALLEST_CHUNK;
    const size_t bytes = needed > pool->chunk_bytes ? needed : pool->chunk_bytes;
    struct pool_chunk *const chunk = map_zeros(bytes);
    /* For speed alone. A larger chunk is one table, of which a sample of blocks touches little. */
    if (bytes >= HUGE_PAGE && bytes <= LARGEST_CHUNK)
        madvise(chunk, bytes, MADV_HUGEPAGE);
    *chunk = (struct pool_chunk){pool->chunks, bytes};
    pool->chunks = chunk;
    pool->next = (char *)(chunk + 1);
    pool->end = (char *)chunk + bytes;
}

void *pool_take(struct pool *pool, size_t bytes)
{
    const size_t alignment = bytes >= 64 ? 64 : 8;
    if (!pool->chunks || (size_t)(pool->end - pool->next) < bytes + alignment)
        add_chunk(pool, sizeof(struct pool_chunk) + bytes + alignment);
    char *const start = pool->next + (-(uintptr_t)pool->next & (alignment - 1));
    pool->next = start + bytes;
    return start;
}

char *pool_text(struct pool *pool, const char *text, size_t length)
{
    return memcpy(pool_take(pool, length + 1), text, length);
}

void pool_free(struct pool *pool)
{
    while (pool->chunks) {
        struct pool_chunk *const chunk = pool->chunks;
        pool->chunks = chunk->next;
        munmap(chunk, chunk->bytes);
    }
    *pool = (struct pool){0};
}
