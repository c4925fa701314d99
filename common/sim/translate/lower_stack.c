#include "lower_stack.h"

#include "base/text.h"
#include "sim/arithmetic/arithmetic.h"
#include "sim/execute/device_library.h"
#include "sim/execute/device_runtime.h"
#include "sim/execute/moves.h"

#include <string.h>

static struct step load_step(const struct ptx_variable *variable, size_t offset, unsigned bytes)
{
    return (struct step){variable->of_kernel ? load_parameter : load_from_stack,
                         bytes,
                         variable->place + offset,
                         variable->of_kernel ? COMPUTE : STACK_LOAD,
                         .is_pure = true,
                         .result_count = 1};
}

static struct step store_step(const struct ptx_variable *variable, size_t offset, unsigned bytes)
{
    return (struct step){store_to_stack, bytes, variable->place + offset, STACK_STORE,
                         .source_count = 1};
}

static void move_element(const struct lowering *lowering, const struct ptx_operand *element,
                         const struct ptx_variable *variable, size_t offset)
{
    const enum type type = lowering->opcode.form.types[0];
    const unsigned bytes = type_bits(type) / 8;
    const struct local *const local =
        variable == lowering->locals.depot ? local_at(&lowering->locals, (int64_t)offset) : NULL;
    const bool in_register =
        local && !local->needs_memory && local->home.bytes == register_bytes(type);
    const struct step copy = copy_step(register_bytes(type), NULL);

    if (form_is(&lowering->opcode.form, "st")) {
        const struct value source = source_value(lowering, element, type);
        if (in_register)
            add_guarded(lowering, copy, (struct value[]){local->home, source});
        else
            add_guarded(lowering, store_step(variable, offset, bytes), &source);
        return;
    }
    const struct value result = result_value(lowering, element, type);
    if (in_register)
        add_guarded(lowering, copy, (struct value[]){result, local->home});
    else
        add_guarded(lowering, load_step(variable, offset, bytes), &result);
    finish_result(lowering, element, type, result);
}

bool lower_known_access(struct lowering *lowering)
{
    const struct ptx_statement *const statement = lowering->statement;
    const struct form *const form = &lowering->opcode.form;
    const bool stores = form_is(form, "st");
    if ((!stores && !form_is(form, "ld")) || form->group_count != 2 || statement->operand_count < 2)
        return false;
    const size_t count = statement->operand_count - 1;
    const struct ptx_operand *const address = &statement->operands[stores ? 0 : count];
    const struct ptx_variable *const variable =
        is_stack_pointer(&lowering->locals, address) ? lowering->locals.depot : address->variable;
    const size_t bytes = type_bits(form->types[0]) / 8;
    const size_t offset = (size_t)address->offset;

    /* What is wrong in any way is left to the checks that every other access gets. */
    if (!variable || (variable->space != PTX_PARAM && variable->space != PTX_LOCAL) ||
        address->bracket != '[' || (stores && variable->of_kernel) || !bytes ||
        offset % (bytes < 4 ? bytes : 4) || offset > variable->bytes ||
        count * bytes > (variable->bytes + 3) / 4 * 4 - offset)
        return false;
    for (size_t i = 0; i < count; i++)
        move_element(lowering, &statement->operands[stores + i], variable, offset + i * bytes);
    return true;
}

/* The compiler takes a variable's address as %SP plus a constant. A library is trusted to keep
   within its own. */
bool lower_local_address(struct lowering *lowering)
{
    const struct ptx_statement *const statement = lowering->statement;
    const struct ptx_operand *const operands = statement->operands;
    if (!form_is(&lowering->opcode.form, "add") || statement->operand_count != 3 ||
        !is_stack_pointer(&lowering->locals, &operands[1]) || operands[2].kind != PTX_INTEGER)
        return false;
    struct local *const local =
        lowering->line->user ? local_at(&lowering->locals, (int64_t)operands[2].value) : NULL;
    const uint64_t start = local
                               ? address_of_local(&lowering->locals, local) - local->source->offset
                               : address_in_frame(lowering->locals.depot);
    const struct value values[] = {result_value(lowering, &operands[0], B64),
                                   local_address_value(lowering, start + operands[2].value)};
    add_guarded(lowering, copy_step(8, NULL), values);
    return true;
}

/* call (result), function, (arguments) */
struct call_operands {
    const struct ptx_operand *result, *function, *arguments;
    size_t argument_count;
};

static struct call_operands read_call(const struct lowering *lowering)
{
    const struct ptx_operand *next = lowering->statement->operands;
    const struct ptx_operand *const end = next + lowering->statement->operand_count;
    struct call_operands call = {0};
    for (const struct ptx_operand *each = next; each < end; each++)
        if (each->bracket == '(' && (each->kind != PTX_VARIABLE || each->variable->of_kernel ||
                                     each->variable->space != PTX_PARAM))
            wrong_statement(lowering, "must pass its values in .param variables");
    if (next < end && next->bracket == '(')
        call.result = next++;
    if (next == end || next->bracket)
        wrong_statement(lowering, "names no function");
    call.function = next++;
    for (call.arguments = next; next < end && next->bracket == '('; next++)
        call.argument_count++;
    return call;
}

static unsigned passed_bytes(const struct lowering *lowering, const struct ptx_operand *operand,
                             enum type type)
{
    if (!operand || (operand->variable->bytes + 3) / 4 * 4 < register_bytes(type))
        wrong_statement(lowering, "does not pass what the function takes");
    return register_bytes(type);
}

static void lower_built_in(const struct lowering *lowering, struct call_operands call,
                           const struct operation *operation)
{
    struct value values[MAX_OPERANDS];
    const unsigned results = operation->result_count;
    size_t next = 0, taken = 0; /* a structure, such as a dim3, gives several sources */
    for (unsigned i = 0; i < results + operation->source_count; i++) {
        values[i] = new_register(lowering->steps, register_bytes(operation->types[i]));
        if (i < results)
            continue;
        const struct ptx_operand *const argument =
            next < call.argument_count ? &call.arguments[next] : NULL;
        const unsigned bytes = passed_bytes(lowering, argument, operation->types[i]);
        add_helper(lowering, load_step(argument->variable, taken, bytes), &values[i]);
        const bool has_more = argument->variable->bytes > sizeof(uint64_t) &&
                              taken + 2 * (size_t)bytes <= argument->variable->bytes;
        taken = has_more ? taken + bytes : 0;
        next += !has_more;
    }
    add_guarded(lowering, step_of(operation), values);
    if (results && call.result)
        add_guarded(lowering,
                    store_step(call.result->variable, 0,
                               passed_bytes(lowering, call.result, operation->types[0])),
                    values);
}

static void lower_undefined(const struct lowering *lowering, struct call_operands call)
{
    const char *const name = call.function->name;
    struct operation operation = {0};
    if (decode_device_function(name, &operation) || decode_library_function(name, &operation) ||
        decode_runtime_call(name, &operation))
        lower_built_in(lowering, call, &operation);
    else if (starts_with(name, "__cudaCDP2"))
        add_unsupported(lowering,
                        words("calling cuda%s from a kernel", name + strlen("__cudaCDP2")),
                        NOT_SIMULATED);
    else if (strncmp(name, "cuda", 4) == 0 || strncmp(name, "__", 2) == 0)
        add_unsupported(lowering, words("calling %s from a kernel", name), NOT_SIMULATED);
    else
        wrong_statement(lowering, words("needs %s, which no file defines", plain_name(name)).text);
}

static struct stack_range range_of(const struct ptx_operand *operand)
{
    return operand ? (struct stack_range){operand->variable->place, operand->variable->bytes}
                   : (struct stack_range){0};
}

void lower_call(struct lowering *lowering)
{
    struct routine *const routine = lowering->routine;
    const struct call_operands operands = read_call(lowering);
    const bool is_direct = operands.function->kind == PTX_NAME;
    struct routine *const callee =
        is_direct ? routine_named(routine->module, operands.function->name) : NULL;
    if (is_direct && !callee) {
        lower_undefined(lowering, operands);
        return;
    }
    if (callee &&
        (callee->source->is_kernel || callee->source->parameter_count != operands.argument_count))
        wrong_statement(lowering, "does not pass what the function takes");
    if (callee)
        APPEND(routine->callees, routine->callee_count, callee);

    struct pool *const pool = &routine->module->ptx->pool;
    struct stack_range *const arguments =
        pool_take(pool, operands.argument_count * sizeof *arguments);
    for (size_t i = 0; i < operands.argument_count; i++)
        arguments[i] = range_of(&operands.arguments[i]);
    struct call *const call = pool_take(pool, sizeof *call);
    *call = (struct call){callee ? &callee->function : NULL, arguments, operands.argument_count,
                          range_of(operands.result)};
    const struct value pointer =
        callee ? constant(0, 8) : source_value(lowering, operands.function, B64);
    add_guarded(lowering, (struct step){.kind = CALL, .source_count = !callee, .details = call},
                &pointer);
}
