/* Fibers: a stack each, so that a thread can stop at a barrier while the others catch up.
   ucontext starts one. Later switches use the compiler's jumps, as swapcontext makes a system call
   each time and would be most of the simulator's work. */
#include "sim.h"

#include <sys/mman.h>
#include <ucontext.h>

static struct fiber *idle;
static struct fiber *starting;
static void (*starting_body)(void);
static void *scheduler[5];

/* __builtin_longjmp must not be in the same function as the __builtin_setjmp. */
__attribute__((noinline, noreturn)) static void jump(void **to)
{
    __builtin_longjmp(to, 1);
}

void fiber_yield(struct fiber *fiber)
{
    if (!__builtin_setjmp(fiber->resume))
        jump(scheduler);
}

void fiber_run(struct fiber *fiber)
{
    if (!__builtin_setjmp(scheduler))
        jump(fiber->resume);
}

static void live(void)
{
    struct fiber *const fiber = starting;
    void (*const body)(void) = starting_body;
    for (;;) {
        fiber_yield(fiber);
        body();
    }
}

static struct fiber *create(void (*body)(void))
{
    static size_t created;
    enum { GUARD_BYTES = 64 << 10 };
    char *const pages = map_zeros(GUARD_BYTES + STACK_BYTES);
    mprotect(pages, GUARD_BYTES, PROT_NONE);
    starting = resize(NULL, 1, sizeof *starting);
    starting->stack = pages + GUARD_BYTES;
    starting_body = body;

    /* Staggered, or the tops of all the stacks would compete for the same lines of the cache. */
    static ucontext_t context;
    getcontext(&context);
    context.uc_stack.ss_sp = starting->stack;
    context.uc_stack.ss_size = STACK_BYTES - created++ % 64 * 448;
    makecontext(&context, live, 0);
    if (!__builtin_setjmp(scheduler))
        setcontext(&context);
    return starting;
}

struct fiber *fiber_take(void (*body)(void))
{
    struct fiber *const fiber = idle;
    if (!fiber)
        return create(body);
    idle = fiber->next_idle;
    return fiber;
}

void fiber_give_back(struct fiber *fiber)
{
    fiber->next_idle = idle;
    idle = fiber;
}
