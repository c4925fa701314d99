/* Where compiled code enters the simulator. With -fsanitize=thread, g++ calls a function before
   every load and store; ThreadSanitizer itself is not linked, and these stand in for it. ASan is
   linked, for the host's heap and for source lines, and UBSan for alignment and array indices. */
#include "sim.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The compiler chose these names, and needs no prototypes for them. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
/* NOLINTBEGIN(*reserved-identifier,cert-dcl*,*macro-parentheses,*non-const-parameter) */

#define ACCESS_HOOKS(bytes)                          \
    void __tsan_read##bytes(const void *address)     \
    {                                                \
        check_access(address, bytes, READ, CALLER);  \
    }                                                \
    void __tsan_write##bytes(const void *address)    \
    {                                                \
        check_access(address, bytes, WRITE, CALLER); \
    }
ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)

void __tsan_read_range(const void *address, size_t bytes)
{
    check_access(address, bytes, READ, CALLER);
}

void __tsan_write_range(const void *address, size_t bytes)
{
    check_access(address, bytes, WRITE, CALLER);
}

/* The host's own atomics, as in std::atomic, are routed here too. They are simply carried out. */
#define ORDER __ATOMIC_SEQ_CST
#define UPDATE_HOOK(bits, name, builtin)                                                  \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *at, uint##bits##_t value) \
    {                                                                                     \
        return builtin(at, value, ORDER);                                                 \
    }
#define SWAP_HOOK(bits, name)                                                                      \
    bool __tsan_atomic##bits##_##name(uint##bits##_t *at, uint##bits##_t *old, uint##bits##_t new) \
    {                                                                                              \
        return __atomic_compare_exchange_n(at, old, new, false, ORDER, ORDER);                     \
    }
#define ATOMIC_HOOKS(bits)                                              \
    uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *at) \
    {                                                                   \
        return __atomic_load_n(at, ORDER);                              \
    }                                                                   \
    UPDATE_HOOK(bits, store, __atomic_exchange_n)                       \
    UPDATE_HOOK(bits, exchange, __atomic_exchange_n)                    \
    UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add)                    \
    UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub)                    \
    UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and)                    \
    UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or)                      \
    UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor)                    \
    SWAP_HOOK(bits, compare_exchange_strong)                            \
    SWAP_HOOK(bits, compare_exchange_weak)
ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)

void __tsan_atomic_thread_fence(void)
{
    __atomic_thread_fence(ORDER);
}

void __tsan_init(void)
{
}
void __tsan_vptr_update(void)
{
}

/* UBSan's checks, with the data that it passes. */
struct checked_pointer {
    const char *file;
    uint32_t line, column;
    const void *type;
    unsigned char alignment_bits;
};

void __ubsan_handle_type_mismatch_v1(const struct checked_pointer *check, uintptr_t address)
{
    const size_t alignment = (size_t)1 << check->alignment_bits;
    fault(CALLER,
          "Misaligned: this type needs an address that is a multiple of %zu, and this one is %zu "
          "past one. Cast a pointer to a wider type only where the offset allows it.",
          alignment, address % alignment);
}

struct checked_index {
    const char *file;
    uint32_t line, column;
    const struct {
        uint16_t kind, details;
        char name[1];
    } * array_type;
};

void __ubsan_handle_out_of_bounds(const struct checked_index *check, uintptr_t index)
{
    fault(CALLER, "Out of bounds: index %d, in an array declared as %s.", (int)index,
          (const char *)check->array_type->name);
}

const char *__asan_default_options(void)
{
    return "detect_leaks=0:allocator_may_return_null=1:handle_abort=1:print_legend=0";
}

/* A crash in a kernel, such as a stack overflow, is ASan's to describe; this says whose it is. */
void __asan_on_error(void)
{
    if (running_thread)
        warn(running_task->where, "The report below is about this thread.");
}

/* include/cuda_runtime.h sends a .cu file's calls to the C library here. */
void *sim_memcpy(void *target, const void *source, size_t bytes)
{
    check_access(source, bytes, READ, CALLER);
    check_access(target, bytes, WRITE, CALLER);
    return memcpy(target, source, bytes);
}

void *sim_memset(void *target, int value, size_t bytes)
{
    check_access(target, bytes, WRITE, CALLER);
    return memset(target, value, bytes);
}

int sim_memcmp(const void *a, const void *b, size_t bytes)
{
    check_access(a, bytes, READ, CALLER);
    check_access(b, bytes, READ, CALLER);
    return memcmp(a, b, bytes);
}

/* C++'s new and new[], which simcc has the linker divert. */
void *__real__Znwm(size_t bytes);
void *__real__Znam(size_t bytes);

#define HOST_ONLY(name, function)                                         \
    void *name(size_t bytes)                                              \
    {                                                                     \
        if (running_thread)                                               \
            unsupported(CALLER, "launching or allocating from a kernel"); \
        return function(bytes);                                           \
    }
HOST_ONLY(sim_malloc, malloc)
HOST_ONLY(__wrap__Znwm, __real__Znwm)
HOST_ONLY(__wrap__Znam, __real__Znam)

/* A count, not a time. */
long long clock64(void)
{
    static long long readings;
    return ++readings;
}

clock_t sim_clock(void)
{
    return running_thread ? (clock_t)clock64() : clock();
}

void sim_assert_fail(const char *condition, const char *file, unsigned line, const char *function)
{
    (void)file, (void)line, (void)function;
    lock();
    run_everything(); /* which may find the cause */
    fault(CALLER, "The assertion %s failed.", condition);
}

/* NOLINTEND(*reserved-identifier,cert-dcl*,*macro-parentheses,*non-const-parameter) */
