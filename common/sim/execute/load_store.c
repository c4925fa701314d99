#include "load_store.h"

#include "memory.h"
#include "stop.h"

enum { WIDEST_ACCESS = 16 };

/* Field by field, as zeroing the whole structure would take as long as the access. */
static inline void describe(struct access *access, const struct instruction *instruction,
                            enum action action, uint32_t values[][WARP_SIZE])
{
    access->instruction = instruction;
    access->action = action;
    access->ordering = (uint8_t)instruction->mode;
    access->type = type_moved(instruction->mode);
    access->bytes = bytes_moved(instruction->mode);
    access->added = instruction->offset;
    access->values = values;
}

/* One element of at most 32 bits, which is laid out as a register is. */
VECTORISED static void load_one(struct registers *registers, const struct instruction *instruction)
{
    const uint64_t *const addresses = OPERAND(uint64_t, 1);
    struct access access;
    describe(&access, instruction, LOAD, (uint32_t(*)[WARP_SIZE])OPERAND(uint32_t, 0));
    access_memory(warp_of(registers), &access, registers->active, addresses);
}

VECTORISED static void store_one(struct registers *registers, const struct instruction *instruction)
{
    const uint64_t *const addresses = OPERAND(uint64_t, 0);
    struct access access;
    describe(&access, instruction, STORE, (uint32_t(*)[WARP_SIZE])OPERAND(uint32_t, 1));
    access_memory(warp_of(registers), &access, registers->active, addresses);
}

VECTORISED static void load_many(struct registers *registers, const struct instruction *instruction)
{
    _Alignas(64) uint32_t words[WIDEST_ACCESS / 4][WARP_SIZE];
    const uint64_t *const addresses = OPERAND(uint64_t, instruction->result_count);
    struct access access;
    describe(&access, instruction, LOAD, words);
    access_memory(warp_of(registers), &access, registers->active, addresses);

    const unsigned bytes = access.bytes / instruction->result_count;
    for (unsigned i = 0; i < instruction->result_count; i++) {
        const uint32_t *const low = words[i * bytes / 4];
        if (bytes == 8) {
            uint64_t *const result = OPERAND(uint64_t, i);
            const uint32_t *const high = words[2 * i + 1];
            EACH_LANE (lane)
                result[lane] = low[lane] | (uint64_t)high[lane] << 32;
        } else {
            uint32_t *const result = OPERAND(uint32_t, i);
            EACH_LANE (lane)
                result[lane] = low[lane] >> i * bytes % 4 * 8;
        }
    }
}

VECTORISED static void store_many(struct registers *registers,
                                  const struct instruction *instruction)
{
    _Alignas(64) uint32_t words[WIDEST_ACCESS / 4][WARP_SIZE];
    const uint64_t *const addresses = OPERAND(uint64_t, 0);
    struct access access;
    describe(&access, instruction, STORE, words);

    const unsigned bytes = type_bits(access.type) / 8;
    for (unsigned i = 0; i * bytes < access.bytes; i++) {
        uint32_t *const low = words[i * bytes / 4];
        if (bytes == 8) {
            const uint64_t *const source = OPERAND(uint64_t, 1 + i);
            uint32_t *const high = words[2 * i + 1];
            EACH_LANE (lane) {
                low[lane] = (uint32_t)source[lane];
                high[lane] = (uint32_t)(source[lane] >> 32);
            }
        } else {
            const uint32_t *const source = OPERAND(uint32_t, 1 + i);
            const unsigned shift = i * bytes % 4 * 8;
            const uint32_t kept = (1U << shift) - 1;
            EACH_LANE (lane)
                low[lane] = (shift ? low[lane] & kept : 0) | source[lane] << shift;
        }
    }
    access_memory(warp_of(registers), &access, registers->active, addresses);
}

static void fence(struct registers *registers, const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    observer_of(warp)->fence(warp, registers->active, instruction->mode & BLOCK_SCOPE);
}

static void proxy_fence(struct registers *registers, const struct instruction *instruction)
{
    (void)instruction;
    TELL_ASYNC(warp_of(registers)->block, proxy_fence, warp_of(registers));
}

void do_nothing(struct registers *registers, const struct instruction *instruction)
{
    (void)registers;
    (void)instruction;
}

bool take_cache_hints(struct form *form)
{
    while (form_take_one_of(
               form,
               "nc ca cg cs lu cv wb wt L1 L2 L1::evict_normal L1::evict_unchanged "
               "L1::evict_first L1::evict_last L1::no_allocate L2::evict_normal L2::evict_first "
               "L2::evict_last L2::evict_unchanged L2::64B L2::128B L2::256B") >= 0)
        continue;
    return form_take(form, "L2::cache_hint");
}

static bool decode_transfer(struct form *form, struct operation *operation, bool loads)
{
    const unsigned count = 1U << (form_take_one_of(form, "v2 v4") + 1);
    const enum type type = form->types[0];
    const unsigned bytes = count * type_bits(type) / 8;
    if (form->type_count != 1 || bytes == 0 || bytes > WIDEST_ACCESS)
        return false;
    const bool is_one = count == 1 && bytes <= 4;
    *operation = (struct operation){
        .run = loads ? (is_one ? load_one : load_many) : (is_one ? store_one : store_many),
        .mode = take_ordering(form) | type << MOVED_TYPE_AT | bytes << MOVED_BYTES_AT,
        .effect = USES_MEMORY,
        .result_count = loads ? count : 0,
        .source_count = loads ? 1 : 1 + count};
    for (unsigned i = 0; i <= count; i++)
        operation->types[i] = i == (loads ? count : 0) ? ADDRESS : type;
    if (take_cache_hints(form)) {
        operation->types[count + 1] = B64;
        operation->source_count++;
    }
    return true;
}

static bool decode_hint(struct form *form, struct operation *operation)
{
    take_cache_hints(form);
    form_take_one_of(form, "fractional range cvt tensormap");
    *operation = (struct operation){.run = do_nothing};
    operation->result_count = form_is(form, "createpolicy");
    operation->source_count = form->group_count - operation->result_count;
    for (unsigned i = 0; i < form->group_count; i++)
        operation->types[i] = ADDRESS;
    operation->types[0] = operation->result_count ? B64 : ADDRESS;
    return form->group_count > 0;
}

void require_alignment(struct registers *registers, const struct instruction *instruction)
{
    const struct access access = {instruction, .bytes = instruction->mode};
    EACH_LANE_IN (lane, registers->active) {
        const uint64_t address = OPERAND(uint64_t, 0)[lane] + instruction->offset;
        const bool was_set = OPERAND(uint64_t, 0)[lane] != UINT64_MAX; /* or the access says so */
        const uint64_t window = address >> WINDOW_SHIFT;
        /* There, neighbouring fields that help to find the vector would be taken for its pieces. */
        const bool is_threads_own = window == LOCAL_MEMORY || window == PARAMETER_MEMORY;
        if (address & (access.bytes - 1) && was_set && !is_threads_own)
            refuse_access(warp_of(registers),
                          (struct stop){MISALIGNED, instruction, lane, &access, .value = address});
    }
}

/* A tensor map that a kernel has changed needs a fence too, but that is not checked. */
static bool decode_proxy_fence(struct form *form, struct operation *operation)
{
    const int kind = form_take_one_of(form, "async async::generic tensormap::generic alias");
    take_ordering(form);
    *operation = (struct operation){kind < 2 ? proxy_fence : do_nothing, .effect = USES_MEMORY,
                                    .source_count = form->group_count, .types = {ADDRESS, U32}};
    return kind >= 0 && (form->is_for_hopper || kind == 3);
}

bool is_plain_load(const struct instruction *instruction)
{
    return instruction->run == load_one || instruction->run == load_many;
}

bool is_plain_store(const struct instruction *instruction)
{
    return instruction->run == store_one || instruction->run == store_many;
}

bool decode_load_store(struct form *form, struct operation *operation)
{
    if (form_is(form, "ld") || form_is(form, "ldu") || form_is(form, "st"))
        return decode_transfer(form, operation, !form_is(form, "st"));
    if (form_is(form, "fence") || form_is(form, "membar")) {
        if (form->is_for_hopper)
            form_take_one_of(
                form, "mbarrier_init sync_restrict::shared::cta sync_restrict::shared::cluster");
        if (form_take(form, "proxy"))
            return decode_proxy_fence(form, operation);
        form_take_one_of(form, "sc gl");
        *operation = (struct operation){fence, take_ordering(form), .effect = USES_MEMORY};
        return true;
    }
    return (form_is(form, "prefetch") || form_is(form, "prefetchu") || form_is(form, "discard") ||
            form_is(form, "applypriority") || form_is(form, "createpolicy")) &&
           decode_hint(form, operation);
}
