#include "lower.h"

#include "base/text.h"
#include "lower_checks.h"
#include "lower_product.h"
#include "lower_stack.h"
#include "ptx/body.h"
#include "ptx/library_files.h"
#include "sim/arithmetic/atom.h"
#include "sim/execute/meetings.h"
#include "sim/execute/moves.h"
#include "vectors.h"
#include "wide_registers.h"
#include "workload.h"

#include <stdlib.h>
#include <string.h>

static enum role role_of(const char *opcode, const struct form *form)
{
    static const struct {
        const char *opcode;
        enum role role;
    } roles[] = {{"not.pred", NEGATES},
                 {"mul.f32", MULTIPLIES},
                 {"mul.f64", MULTIPLIES},
                 {"add.f32", ADDS},
                 {"add.f64", ADDS},
                 {"sub.f32", SUBTRACTS},
                 {"sub.f64", SUBTRACTS},
                 {"cvt.s64.s32", WIDENS_SIGNED},
                 {"cvt.u64.u32", WIDENS_UNSIGNED},
                 {"shl.b64", SHIFTS_WIDE},
                 {"add.s64", ADDS_WIDE}};
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (opcode[0] == roles[i].opcode[0] && strcmp(opcode, roles[i].opcode) == 0)
            return roles[i].role;
    if (form_is(form, "atom") || form_is(form, "red"))
        return UPDATES;
    return form_is(form, "ld") || form_is(form, "ldu") ? LOADS
           : form_is(form, "st")                       ? STORES
                                                       : NO_ROLE;
}

static enum instruction_kind kind_of_computation(const char *name)
{
    struct form form = {.modifiers = {name}, .modifier_count = 1};
    if (form_take_one_of(&form, "and bfe bfi cvt lop3 mov or prmt shf shl shr") >= 0)
        return MOVE_BITS;
    return form_take(&form, "sub") ? SUBTRACT : COMPUTE;
}

/* A meeting or a barrier takes its sources before the wait, and gives its results after it. */
static void add_wait(const struct lowering *lowering, struct step step, const struct value *values)
{
    const unsigned results = step.result_count;
    step.result_count = 0;
    add_guarded(lowering, step, values + results);
    if (results)
        add_guarded(lowering,
                    (struct step){take_meeting_result, step.kind == BARRIER ? SYNC_WARP : step.mode,
                                  .kind = WARP_RESULT, .is_pure = true, .result_count = results},
                    values);
}

static struct step described_step(const struct lowering *lowering,
                                  const struct operation *operation)
{
    const struct ptx_statement *const statement = lowering->statement;
    struct step step = step_of(operation);
    step.role = role_of(statement->opcode, &lowering->opcode.form);
    step.space = lowering->opcode.space;
    step.workload = workload_of(&lowering->opcode.form, lowering->opcode.space);
    step.kind = step.kind == COMPUTE ? kind_of_computation(lowering->opcode.form.name) : step.kind;
    if (form_is(&lowering->opcode.form, "selp")) {
        step.kind = SELECT;
        step.numbers = (struct number_types){0};
    }
    step.uses_mbarrier = form_is(&lowering->opcode.form, "mbarrier");
    step.commutes = atomic_commutes(lowering->opcode.form);
    step.loads_volatile = starts_with(statement->opcode, "ld.volatile");
    program_stores_volatile |=
        starts_with(statement->opcode, "st.volatile") && lowering->line->user == lowering->line;
    if (form_is(&lowering->opcode.form, "isspacep")) {
        static const enum memory memories[] = {[PTX_GLOBAL] = GLOBAL_MEMORY,
                                               [PTX_SHARED] = SHARED_MEMORY,
                                               [PTX_LOCAL] = LOCAL_MEMORY,
                                               [PTX_PARAM] = PARAMETER_MEMORY,
                                               [PTX_CONST] = CODE_MEMORY};
        step.offset = window_of(
            memories[lowering->opcode.space == NO_SPACE ? PTX_GLOBAL : lowering->opcode.space]);
    }
    return step;
}

static void lower_operation(const struct lowering *lowering, const struct operation *operation)
{
    const struct ptx_statement *const statement = lowering->statement;
    struct step step = described_step(lowering, operation);
    if (operation->effect == WHOLE_WARP)
        gather_warp(lowering);

    const unsigned count = operation->result_count + operation->source_count;
    size_t written = 0;
    for (unsigned i = 0; i < count; i++)
        written += operation->types[i] != CARRY;
    if (written != statement->operand_count)
        wrong_statement(lowering, words("needs %zu operands", written).text);

    struct value values[MAX_OPERANDS];
    const struct ptx_operand *operand = statement->operands;
    for (unsigned i = 0; i < count; i++) {
        const enum type type = operation->types[i];
        values[i] = type == CARRY                 ? lowering->carry
                    : i < operation->result_count ? result_value(lowering, operand++, type)
                    : type == ADDRESS             ? address_value(lowering, operand++, &step.offset)
                    : type == SHARED_ADDRESS      ? shared_address_value(lowering, operand++)
                                                  : source_value(lowering, operand++, type);
    }
    if (step.kind == BARRIER || step.kind == WARP_MEETING)
        add_wait(lowering, step, values);
    else
        add_guarded(lowering, step, values);
    for (unsigned i = 0; i < operation->result_count && operation->types[i] != CARRY; i++)
        finish_result(lowering, &statement->operands[i], operation->types[i], values[i]);

    /* A counter of 16 bits must not count on in the unused ones, or its loop would never repeat. */
    if (form_is(&lowering->opcode.form, "add") && operation->types[0] == S16 &&
        values[0].bytes == 4)
        add_guarded(
            lowering,
            (struct step){extend_to_32, 16, .is_pure = true, .result_count = 1, .source_count = 1},
            (struct value[]){values[0], values[0]});
}

/* Of all addresses, only shared ones differ from their generic form. */
static bool lower_copy(struct lowering *lowering)
{
    const struct ptx_operand *const operands = lowering->statement->operands;
    struct form *const form = &lowering->opcode.form;
    const bool converts = form_is(form, "cvta");
    if ((!converts && !form_is(form, "mov")) || lowering->statement->operand_count != 2 ||
        form->type_count != 1 || (converts && type_bits(form->types[0]) != 64))
        return false;
    const enum type type = form->types[0];
    struct value source = source_value(lowering, &operands[1], type);
    if (converts && lowering->opcode.space == PTX_SHARED)
        source =
            sum_value(lowering, source,
                      form_take(form, "to") ? -window_of(SHARED_MEMORY) : window_of(SHARED_MEMORY));
    const struct value result = result_value(lowering, &operands[0], type);
    add_guarded(lowering, copy_step(result.bytes, NULL), (struct value[]){result, source});
    finish_result(lowering, &operands[0], type, result);
    return true;
}

static size_t label_at(const struct lowering *lowering, const struct ptx_statement *statement,
                       size_t n)
{
    if (n >= statement->operand_count || statement->operands[n].kind != PTX_LABEL)
        wrong_statement(lowering, "needs a label of this function");
    return statement->operands[n].value;
}

/* A jump through a table becomes a test for each entry. */
static void lower_table_branch(const struct lowering *lowering)
{
    const struct ptx_function *const source = lowering->routine->source;
    const size_t table_at = label_at(lowering, lowering->statement, 1);
    if (table_at >= source->statement_count || lowering->statement->guard)
        wrong_statement(lowering, "needs a table of labels, and no guard");
    const struct ptx_statement *const table = &source->statements[table_at];
    const struct value index = source_value(lowering, &lowering->statement->operands[0], U32);
    const struct operation test = operation_named("setp.eq.u32", 3);
    for (size_t i = 0; i < table->operand_count; i++) {
        const struct value values[] = {new_register(lowering->steps, 0), index, constant(i, 4)};
        add_helper(lowering, step_of(&test), values);
        add_helper(lowering,
                   (struct step){
                       .kind = BRANCH, .is_guarded = true, .target = label_at(lowering, table, i)},
                   values);
    }
}

static bool lower_control(struct lowering *lowering)
{
    const struct form *const form = &lowering->opcode.form;
    if (form_is(form, "bra"))
        add_guarded(
            lowering,
            (struct step){.kind = BRANCH, .target = label_at(lowering, lowering->statement, 0)},
            NULL);
    else if (form_is(form, "brx"))
        lower_table_branch(lowering);
    else if (form_is(form, "ret") || form_is(form, "exit"))
        add_guarded(lowering, (struct step){.kind = form_is(form, "ret") ? RETURN : EXIT}, NULL);
    else if (form_is(form, "call"))
        lower_call(lowering);
    else
        return false;
    return true;
}

static void read_opcode(struct lowering *lowering)
{
    const struct ptx_statement *const statement = lowering->statement;
    if (!split_opcode(statement->opcode, statement->operands, statement->operand_count,
                      &lowering->opcode))
        wrong_statement(lowering, "has too many parts");
    lowering->opcode.form.is_for_hopper = lowering->routine->module->ptx->capability >= 90;
}

static void lower_part(struct lowering *lowering)
{
    const struct ptx_statement *const statement = lowering->statement;
    if (statement->guard) {
        struct ptx_operand guard = *statement->guard;
        guard.negated = false;
        if (guard.kind != PTX_REGISTER)
            wrong_statement(lowering, "needs a predicate after the @");
        lowering->guard = source_value(lowering, &guard, PRED);
    }
    if (lower_control(lowering) || lower_copy(lowering) || lower_known_access(lowering) ||
        lower_local_address(lowering) || lower_product(lowering))
        return;
    check_whole_vector(lowering);
    struct operation operation;
    if (decode(&lowering->opcode.form, &operation))
        lower_operation(lowering, &operation);
    else if (decodes_with_other_operands(&lowering->opcode.form))
        wrong_statement(lowering, "has the wrong number of operands");
    else if (is_ptx_instruction(&lowering->opcode.form))
        add_unsupported(lowering, words("the instruction %s", statement->opcode),
                        decodes_for_hopper(lowering->opcode.form) ? ONLY_ON_HOPPER : NOT_SIMULATED);
    else
        wrong_statement(lowering, "is not an instruction");
}

static void lower_statement(struct lowering *lowering)
{
    const struct ptx_statement *const statement = lowering->statement;
    if (statement->opcode[0] == '.')
        return; /* a table of labels */
    read_opcode(lowering);
    struct ptx_statement parts[2];
    const size_t count = split_wide_registers(lowering, parts);
    if (!count)
        lower_part(lowering);
    for (size_t i = 0; i < count; i++) {
        lowering->statement = &parts[i];
        read_opcode(lowering);
        lower_part(lowering);
    }
    lowering->statement = statement;
}

static const struct source_line *line_of(const struct ptx_statement *statement,
                                         const char *function)
{
    const struct ptx_line own =
        statement->line.path ? statement->line : (struct ptx_line){plain_name(function), 0};
    const struct source_line *caller = NULL;
    for (size_t i = 0; i < statement->caller_count && statement->user_line.path; i++) {
        const struct ptx_line call = statement->callers[i];
        if (call.path && !is_library_file(call.path) &&
            (call.path != statement->user_line.path || call.number != statement->user_line.number))
            caller = source_line_at(call, call, caller);
    }
    return source_line_at(own, statement->user_line, caller);
}

static bool on_same_line(const struct ptx_statement *a, const struct ptx_statement *b)
{
    return a->line.path == b->line.path && a->line.number == b->line.number &&
           a->user_line.path == b->user_line.path && a->user_line.number == b->user_line.number &&
           a->callers == b->callers;
}

static void describe_stack(struct routine *routine, const struct lowering *lowering)
{
    const struct ptx_function *const source = routine->source;
    struct function *const function = &routine->function;
    struct stack_range *const parameters =
        resize(NULL, source->parameter_count, sizeof *parameters);
    for (size_t i = 0; i < source->parameter_count; i++)
        parameters[i] =
            (struct stack_range){source->parameters[i]->place, source->parameters[i]->bytes};
    function->parameters = parameters;
    function->parameter_count = source->parameter_count;
    function->stack_bytes = source->frame_bytes;
    if (source->result_count)
        function->result =
            (struct stack_range){source->results[0]->place, source->results[0]->bytes};
    if (routine->is_students && lowering->locals.depot) {
        const struct ptx_variable *const depot = lowering->locals.depot;
        function->variables = (struct stack_range){depot->place, depot->bytes};
        function->named_variables = source_variables(routine->module->ptx, depot->name);
    }
}

void lower(struct routine *routine, struct pool *pool)
{
    struct ptx_function *const source = routine->source;
    ptx_read_body(routine->module->ptx, source);
    routine->steps = (struct steps){.register_count = source->register_count, .pool = pool};
    struct lowering lowering = {routine, &routine->steps, .locals = find_locals(routine)};
    lowering.carry = new_register(&routine->steps, 0);

    size_t *const first_step = resize(NULL, source->statement_count + 1, sizeof *first_step);
    for (size_t i = 0; i < source->statement_count; i++) {
        const struct ptx_statement *const previous = lowering.statement;
        lowering.statement = &source->statements[i];
        if (!previous || !on_same_line(lowering.statement, previous))
            lowering.line = line_of(lowering.statement, source->name);
        routine->is_students |= lowering.line->user != NULL;
        first_step[i] = routine->steps.count;
        const size_t taken = lower_check(&lowering);
        if (!taken)
            lower_statement(&lowering);
        for (const size_t end = i + taken; i + 1 < end;)
            first_step[++i] = routine->steps.count;
    }
    first_step[source->statement_count] = routine->steps.count;
    if (!lowering.line)
        lowering.line = line_of(&(struct ptx_statement){0}, source->name);
    add_helper(&lowering, (struct step){.kind = RETURN}, NULL);
    move_targets(&routine->steps, first_step);
    describe_stack(routine, &lowering);

    free(first_step);
    free(lowering.locals.all);
    free(source->statements);
    source->statements = NULL;
}
