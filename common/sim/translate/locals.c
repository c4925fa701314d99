#include "locals.h"

#include "decode.h"
#include "sim/execute/addresses.h"

#include <stdlib.h>
#include <string.h>

bool is_stack_pointer(const struct locals *locals, const struct ptx_operand *operand)
{
    return locals->depot && operand->kind == PTX_REGISTER && operand->name[1] == 'S' &&
           (strcmp(operand->name, "%SP") == 0 || strcmp(operand->name, "%SPL") == 0);
}

static int by_offset(const void *a, const void *b)
{
    const size_t first = ((const struct local *)a)->source->offset;
    const size_t second = ((const struct local *)b)->source->offset;
    return (first > second) - (first < second);
}

static int holds_offset(const void *key, const void *element)
{
    const size_t offset = *(const size_t *)key;
    const struct source_variable *const source = ((const struct local *)element)->source;
    return offset < source->offset ? -1 : offset - source->offset >= source->shape.bytes;
}

struct local *local_at(const struct locals *locals, int64_t offset)
{
    const size_t key = (size_t)offset;
    return locals->count
               ? bsearch(&key, locals->all, locals->count, sizeof *locals->all, holds_offset)
               : NULL;
}

static void list_variables(struct locals *locals, const struct ptx_module *module)
{
    for (const struct source_variable *source = source_variables(module, locals->depot->name);
         source; source = source->next)
        if (source->shape.bytes && source->offset < locals->depot->bytes &&
            source->shape.bytes <= locals->depot->bytes - source->offset)
            APPEND(locals->all, locals->count, (struct local){.source = source});
    if (!locals->count)
        return;
    qsort(locals->all, locals->count, sizeof *locals->all, by_offset);

    /* Variables that share their place cannot be told apart. */
    size_t kept = 0;
    size_t end = 0;
    for (size_t i = 0; i < locals->count; i++) {
        const struct source_variable *const source = locals->all[i].source;
        const size_t own_end = source->offset + source->shape.bytes;
        if (source->offset >= end &&
            (i + 1 == locals->count || own_end <= locals->all[i + 1].source->offset))
            locals->all[kept++] = locals->all[i];
        end = own_end > end ? own_end : end;
    }
    locals->count = kept;
}

static void keep_in_memory(const struct locals *locals, int64_t offset, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        struct local *const local = local_at(locals, (int64_t)((uint64_t)offset + i));
        if (local)
            local->needs_memory = true;
    }
}

static void note_use(const struct locals *locals, const struct ptx_statement *statement, size_t n)
{
    const struct ptx_operand *const operand = &statement->operands[n];
    struct opcode opcode;
    split_opcode(statement->opcode, NULL, 0, &opcode);
    struct form *const form = &opcode.form;
    if (operand->bracket == '[') {
        const struct local *const local = local_at(locals, operand->offset);
        if ((!form_is(form, "ld") && !form_is(form, "st")) || statement->operand_count != 2 ||
            !local || (size_t)operand->offset != local->source->offset ||
            type_bits(form->types[0]) != 8 * local->source->shape.bytes)
            keep_in_memory(locals, operand->offset,
                           (statement->operand_count - 1) * type_bits(form->types[0]) / 8);
    } else if (form_is(form, "add") && n == 1 && statement->operand_count == 3 &&
               statement->operands[2].kind == PTX_INTEGER) {
        keep_in_memory(locals, (int64_t)statement->operands[2].value, 1);
    } else if (!is_stack_pointer(locals, &statement->operands[0])) {
        for (size_t i = 0; i < locals->count; i++)
            locals->all[i].needs_memory = true;
    }
}

struct locals find_locals(struct routine *routine)
{
    const struct ptx_function *const source = routine->source;
    const struct ptx_statement *const first = source->statements;
    struct locals locals = {0};
    if (source->statement_count == 0 || first->operand_count != 2 ||
        first->operands[1].kind != PTX_VARIABLE || first->operands[1].variable->space != PTX_LOCAL)
        return locals;
    locals.depot = first->operands[1].variable;
    list_variables(&locals, routine->module->ptx);

    for (const struct ptx_statement *statement = first; statement < first + source->statement_count;
         statement++)
        for (size_t n = 0; n < statement->operand_count; n++)
            if (is_stack_pointer(&locals, &statement->operands[n]))
                note_use(&locals, statement, n);

    for (struct local *local = locals.all; local < locals.all + locals.count; local++) {
        const struct ptx_shape *const shape = &local->source->shape;
        local->needs_memory |= shape->rank > 0 || shape->bytes > 8;
        if (shape->rank > 0)
            routine->function.array_bytes += shape->bytes;
        if (!local->needs_memory)
            local->home = new_register(&routine->steps, shape->bytes == 8 ? 8 : 4);
    }
    return locals;
}

uint64_t address_of_local(const struct locals *locals, struct local *local)
{
    const size_t in_stack = locals->depot->place + local->source->offset;
    if (!local->number)
        local->number = add_local_variable((struct variable){
            local->source->shape.bytes, in_stack % 4, .shape = &local->source->shape});
    return local_start(local->number, in_stack);
}

uint64_t address_in_frame(struct ptx_variable *variable)
{
    if (!variable->loaded) {
        unsigned *const number = variable->loaded = resize(NULL, 1, sizeof *number);
        *number = add_local_variable((struct variable){.bytes = variable->bytes});
    }
    return local_start(*(unsigned *)variable->loaded, variable->place);
}
