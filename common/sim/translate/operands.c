#include "operands.h"

#include "sim/execute/clusters.h"
#include "sim/execute/meetings.h"
#include "sim/execute/moves.h"
#include "sim/execute/specials.h"
#include "sim/support/report.h"

#include <string.h>

void wrong_statement(const struct lowering *lowering, const char *why)
{
    const struct ptx_statement *const statement = lowering->statement;
    bad_ptx(lowering->routine->module->ptx, statement->text, "%s%s %s", statement->opcode,
            statement->line.path ? words(", from %s,", source_line(lowering->line->where).text).text
                                 : "",
            why);
}

struct step *add_helper(const struct lowering *lowering, struct step step,
                        const struct value *values)
{
    step.line = lowering->line;
    return add_step(lowering->steps, step, values);
}

struct step *add_guarded(const struct lowering *lowering, struct step step,
                         const struct value *values)
{
    struct step *const added = add_helper(lowering, step, values);
    if (lowering->statement->guard) {
        added->is_guarded = true;
        added->guard_is_negated = lowering->statement->guard->negated;
        *guard_of(added) = lowering->guard;
    }
    return added;
}

struct step step_of(const struct operation *operation)
{
    const bool is_pure = operation->effect == ONLY_RESULTS;
    return (struct step){operation->run,
                         operation->mode,
                         .kind = operation->kind ? operation->kind
                                 : is_pure       ? COMPUTE
                                                 : MEMORY,
                         .is_pure = is_pure,
                         .is_in_background = operation->effect == IN_BACKGROUND,
                         .numbers = number_types_of(operation),
                         .result_count = operation->result_count,
                         .source_count = operation->source_count};
}

void gather_warp(const struct lowering *lowering)
{
    const struct value mask = constant(ALL_LANES, 4);
    add_guarded(
        lowering,
        (struct step){arrive_at_meeting, GATHER_WARP, .kind = WARP_MEETING, .source_count = 1},
        &mask);
    add_guarded(lowering, (struct step){require_whole_warp, .kind = MEMORY}, NULL);
}

/* It is an error only if a thread gets there. */
void add_unsupported(const struct lowering *lowering, struct words what, enum lack why)
{
    const char *const text =
        pool_text(&lowering->routine->module->ptx->pool, what.text, strlen(what.text));
    add_guarded(lowering, (struct step){run_unsupported, why, .kind = MEMORY, .details = text},
                NULL);
}

unsigned register_bytes(enum type type)
{
    return type_bits(type) == 1 ? 0 : type_bits(type) == 64 ? 8 : 4;
}

static struct value computed(const struct lowering *lowering, struct step step, unsigned bytes,
                             struct value source)
{
    const struct value values[] = {new_register(lowering->steps, bytes), source};
    step.is_pure = true;
    step.result_count = 1;
    add_helper(lowering, step, values);
    return values[0];
}

struct value local_address_value(const struct lowering *lowering, uint64_t address)
{
    return computed(lowering, (struct step){local_address, .offset = address}, 8, constant(0, 0));
}

struct value sum_value(const struct lowering *lowering, struct value wide, uint64_t offset)
{
    if (!offset || wide.is_constant)
        return offset ? constant(wide.id + offset, wide.bytes) : wide;
    const struct operation add = operation_named("add.s64", 3);
    const struct value values[] = {new_register(lowering->steps, 8), wide, constant(offset, 8)};
    add_helper(lowering, step_of(&add), values);
    return values[0];
}

static struct value declared_register(const struct lowering *lowering,
                                      const struct ptx_operand *operand)
{
    const size_t bytes = operand->variable->bytes;
    if (bytes > 8)
        wrong_statement(lowering, "uses a register of more than 64 bits");
    return (struct value){false, bytes == 0 ? 0 : bytes == 8 ? 8 : 4, operand->value};
}

static struct value variable_address(const struct lowering *lowering, struct module *module,
                                     struct ptx_variable *variable)
{
    struct routine *const routine = lowering->routine;
    if (variable->of_kernel)
        return constant(window_of(PARAMETER_MEMORY) + LOCAL_START + variable->place, 8);
    if (variable->space == PTX_PARAM || variable->space == PTX_LOCAL)
        return local_address_value(lowering, address_in_frame(variable));
    if (variable->space != PTX_SHARED)
        return constant(variable_region(module, variable, NULL)->start, 8);
    const unsigned number = shared_variable_number(module, variable);
    APPEND(routine->shared_variables, routine->shared_count, number);
    if (shared_variables_have_places())
        return computed(lowering, (struct step){placed_address, .mode = number}, 8, constant(0, 0));
    return constant(shared_start(number), 8);
}

/* Also says whether that is an address in shared memory. */
static struct value named_value(const struct lowering *lowering, const struct ptx_operand *operand,
                                bool *is_shared)
{
    struct operation special;
    if (operand->kind == PTX_NAME && decode_special_register(operand->name, &special))
        return computed(lowering, step_of(&special), register_bytes(special.types[0]),
                        constant(0, 0));

    struct module *module = lowering->routine->module;
    struct ptx_variable *const variable =
        operand->variable ? operand->variable : variable_named(&module, operand->name);
    *is_shared = variable && variable->space == PTX_SHARED;
    if (variable)
        return variable_address(lowering, module, variable);

    struct routine *const routine = routine_named(module, operand->name);
    if (routine) {
        routine->address_is_taken = true;
        return constant(function_address(&routine->function), 8);
    }
    if (operand->name[0] != '%')
        wrong_statement(lowering,
                        words("uses %s, which no file defines", plain_name(operand->name)).text);
    add_unsupported(lowering, words("the special register %s", operand->name), NOT_SIMULATED);
    return constant(0, 8);
}

static struct value with_width(const struct lowering *lowering, struct value value, unsigned bytes)
{
    if (value.bytes == bytes)
        return value;
    if (!value.bytes || !bytes)
        wrong_statement(lowering, "has a predicate and a number the wrong way round");
    if (value.is_constant)
        return constant(value.id, bytes);
    const struct step step = {bytes == 4 ? narrow_to_32 : extend_to_64, 32, .source_count = 1};
    return computed(lowering, step, bytes, value);
}

static struct value constant_value(const struct ptx_operand *operand, enum type type)
{
    const unsigned bytes = register_bytes(type);
    if (bytes == 0)
        return constant(operand->value ? ALL_LANES : 0, 0);
    const bool is_float = operand->kind != PTX_INTEGER || type == F32 || type == F64;
    return constant(is_float ? constant_as_float(*operand, bytes) : operand->value, bytes);
}

static struct value plain_value(const struct lowering *lowering, const struct ptx_operand *operand,
                                enum type type, bool *is_shared)
{
    switch (operand->kind) {
    case PTX_REGISTER:
        return declared_register(lowering, operand);
    case PTX_VARIABLE:
    case PTX_NAME:
        return named_value(lowering, operand, is_shared);
    case PTX_LABEL:
        wrong_statement(lowering, "cannot use a label");
    default:
        return constant_value(operand, type ? type : B32);
    }
}

struct value source_value(const struct lowering *lowering, const struct ptx_operand *operand,
                          enum type type)
{
    bool is_shared = false;
    struct value value = plain_value(lowering, operand, type, &is_shared);
    if (operand->offset)
        value = sum_value(lowering, with_width(lowering, value, 8), (uint64_t)operand->offset);
    if (type || value.bytes)
        value = with_width(lowering, value, register_bytes(type));
    if (operand->negated)
        value =
            computed(lowering, (struct step){negate_predicate, .role = NEGATES, .source_count = 1},
                     0, with_width(lowering, value, 0));
    return value;
}

struct value address_value(const struct lowering *lowering, const struct ptx_operand *operand,
                           uint64_t *offset)
{
    bool is_shared = false;
    const struct value value =
        with_width(lowering, plain_value(lowering, operand, B64, &is_shared), 8);
    is_shared |= lowering->opcode.space == PTX_SHARED;
    *offset = (uint64_t)operand->offset + (is_shared ? window_of(SHARED_MEMORY) : 0);
    return value;
}

struct value shared_address_value(const struct lowering *lowering,
                                  const struct ptx_operand *operand)
{
    uint64_t offset = 0;
    const struct value value = address_value(lowering, operand, &offset);
    return sum_value(lowering, value, (uint64_t)operand->offset + window_of(SHARED_MEMORY));
}

static bool needs_widening(const struct ptx_operand *operand, enum type type)
{
    return operand->kind == PTX_REGISTER && 8 * operand->variable->bytes > type_bits(type);
}

struct value result_value(const struct lowering *lowering, const struct ptx_operand *operand,
                          enum type type)
{
    if (operand->kind == PTX_SINK)
        return new_register(lowering->steps, register_bytes(type));
    if (operand->kind != PTX_REGISTER)
        wrong_statement(lowering, "must put its result in a register");
    const struct value declared = declared_register(lowering, operand);
    if (declared.bytes < register_bytes(type) || (declared.bytes && !register_bytes(type)))
        wrong_statement(lowering, "has a register of the wrong size for its result");
    return needs_widening(operand, type) ? new_register(lowering->steps, register_bytes(type))
                                         : declared;
}

void finish_result(const struct lowering *lowering, const struct ptx_operand *operand,
                   enum type type, struct value result)
{
    if (!needs_widening(operand, type))
        return;
    const struct value values[] = {declared_register(lowering, operand), result};
    const bool is_signed = type_is_signed(type);
    const bool is_word = type_bits(type) == 32;
    add_guarded(lowering,
                (struct step){values[0].bytes == 8 ? extend_to_64 : extend_to_32,
                              type_bits(type) | (is_signed ? EXTEND_SIGN : 0),
                              .role = !is_word    ? NO_ROLE
                                      : is_signed ? WIDENS_SIGNED
                                                  : WIDENS_UNSIGNED,
                              .is_pure = true, .result_count = 1, .source_count = 1},
                values);
}
