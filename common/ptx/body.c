#include "body.h"

#include "debug.h"
#include "library_files.h"
#include "variables.h"

#include <stdlib.h>
#include <string.h>

/* Inline PTX keeps its names to itself with braces, so a name may be declared many times. */
struct ptx_label {
    size_t scope, statement;
    const struct ptx_label *next; /* of the same name */
};

struct body {
    struct reader reader;
    struct ptx_function *function;

    struct ptx_variable **in_sight;
    size_t sight_count, frame_top;
    size_t *outer_scopes, *statement_scopes;
    size_t scope, scope_count;
    struct hash_table labels;

    struct ptx_line line;
    const struct inlined_call **inlined; /* the innermost is last */
    size_t inlined_count;
    struct ptx_line *calls;    /* their lines; NULL once they have changed */
    struct ptx_line caller;    /* in optimised code: the student's line that it was inlined into */
    struct hash_table callers; /* the same, for each place that has been named */

    struct ptx_operand *operands;
    size_t operand_count;
    unsigned group;
};

static _Noreturn void too_many(const struct body *body, const char *what, int limit)
{
    bad_ptx(body->reader.module, body->reader.token.text,
            "there are more %s than the simulator's limit of %d", what, limit);
}

static void declare(struct body *body, struct ptx_variable *variable)
{
    if (body->sight_count == PTX_MAX_DECLARATIONS)
        too_many(body, "declarations", PTX_MAX_DECLARATIONS);
    body->in_sight[body->sight_count++] = variable;
}

static void take_variables(struct body *body)
{
    struct ptx_function *const function = body->function;
    const struct declaration declaration = take_declaration(&body->reader);
    do {
        struct ptx_variable *const variable = take_variable(&body->reader, &declaration);
        if (variable->space == PTX_REG) {
            variable->place = function->register_count;
            function->register_count += variable->range ? variable->range : 1;
            if (function->register_count > PTX_MAX_REGISTERS)
                too_many(body, "registers", PTX_MAX_REGISTERS);
        } else if (variable->space <= PTX_LOCAL) {
            place_in_frame(&body->reader, variable, &body->frame_top);
            if (function->frame_bytes < body->frame_top)
                function->frame_bytes = body->frame_top;
        }
        declare(body, variable);
    } while (take_if(&body->reader, ","));
    expect(&body->reader, ";");
}

/* Whether the declaration covers the name, and if so which of its registers that is. */
static bool declares(const struct ptx_variable *variable, const char *name, size_t *index)
{
    const char *own = variable->name;
    while (*own && *own == *name)
        own++, name++;
    *index = 0;
    if (*own || !variable->range)
        return !*own && !*name;
    if (!*name)
        return false;
    for (; *name >= '0' && *name <= '9' && *index < variable->range; name++)
        *index = 10 * *index + (size_t)(*name - '0');
    return !*name && *index < variable->range;
}

static struct ptx_operand named_operand(const struct body *body, const char *name)
{
    if (name[0] == '_' && !name[1])
        return (struct ptx_operand){.kind = PTX_SINK};
    for (size_t i = body->sight_count; i-- > 0;) {
        struct ptx_variable *const variable = body->in_sight[i];
        size_t index = 0;
        if (declares(variable, name, &index))
            return (struct ptx_operand){variable->space == PTX_REG ? PTX_REGISTER : PTX_VARIABLE,
                                        .name = name, .variable = variable,
                                        .value = variable->place + index};
    }
    return (struct ptx_operand){PTX_NAME, .name = name};
}

static void take_single(struct body *body, char bracket)
{
    struct reader *const reader = &body->reader;
    if (body->operand_count == PTX_MAX_OPERANDS)
        too_many(body, "operands", PTX_MAX_OPERANDS);
    const bool negated = take_if(reader, "!");
    struct ptx_operand operand;
    if (reader->token.kind != WORD || next_is(reader, "WARP_SZ")) {
        operand = take_constant(reader);
    } else {
        operand = named_operand(body, take_dotted_name(reader));
        if (next_is(reader, "+") || next_is(reader, "-"))
            operand.offset = take_integer(reader);
    }
    operand.group = body->group;
    operand.bracket = bracket;
    operand.negated = negated;
    body->operands[body->operand_count++] = operand;
}

static void take_list(struct body *body, char opening, const char *closing)
{
    if (!next_is(&body->reader, closing)) {
        do
            take_single(body, opening);
        while (take_if(&body->reader, ","));
    }
    expect(&body->reader, closing);
}

static void take_group(struct body *body, bool is_call)
{
    struct reader *const reader = &body->reader;
    if (take_if(reader, "{")) {
        take_list(body, '{', "}");
    } else if (is_call && take_if(reader, "(")) {
        take_list(body, '(', ")");
    } else if (take_if(reader, "[")) {
        take_single(body, '[');
        while (take_if(reader, ",")) { /* a texture's coordinates */
            body->group++;
            if (take_if(reader, "{"))
                take_list(body, '{', "}");
            else
                take_single(body, 0);
        }
        expect(reader, "]");
    } else {
        take_single(body, 0);
    }
    if (take_if(reader, "|"))
        take_single(body, '|');
    body->group++;
}

static const char *path_of(const struct body *body, int64_t file)
{
    return table_find(&body->reader.module->files, &file, sizeof file);
}

static struct ptx_line user_line(const struct body *body)
{
    if (body->line.path && !is_library_file(body->line.path))
        return body->line;
    for (size_t i = body->inlined_count; i-- > 0;) {
        const char *const path = path_of(body, body->inlined[i]->file);
        if (path && !is_library_file(path))
            return (struct ptx_line){path, body->inlined[i]->line};
    }
    return body->caller;
}

static struct ptx_operand *keep_operands(struct body *body)
{
    const size_t bytes = body->operand_count * sizeof *body->operands;
    body->operand_count = 0;
    body->group = 0;
    return memcpy(pool_take(&body->reader.module->pool, bytes), body->operands, bytes);
}

static bool same_line(struct ptx_line a, struct ptx_line b)
{
    return a.path == b.path && a.number == b.number;
}

static const struct ptx_line *inlining_calls(struct body *body)
{
    if (body->calls || !body->inlined_count)
        return body->calls;
    body->calls = pool_take(&body->reader.module->pool, body->inlined_count * sizeof *body->calls);
    for (size_t i = 0; i < body->inlined_count; i++)
        body->calls[i] =
            (struct ptx_line){path_of(body, body->inlined[i]->file), body->inlined[i]->line};
    return body->calls;
}

static void take_operands(struct body *body, struct ptx_statement statement)
{
    struct ptx_function *const function = body->function;
    const bool is_call = strncmp(statement.opcode, "call", 4) == 0;
    if (!next_is(&body->reader, ";")) {
        do
            take_group(body, is_call);
        while (take_if(&body->reader, ","));
    }
    expect(&body->reader, ";");
    statement.operand_count = body->operand_count;
    statement.operands = keep_operands(body);
    statement.line = body->line;
    if (body->reader.module->capability >= 90) {
        statement.callers = inlining_calls(body);
        statement.caller_count = body->inlined_count;
    }

    const struct ptx_statement *const last =
        function->statement_count ? &function->statements[function->statement_count - 1] : NULL;
    statement.user_line = last && !body->inlined_count && same_line(last->user_line, body->line)
                              ? body->line
                              : user_line(body);
    size_t count = function->statement_count;
    APPEND(body->statement_scopes, count, body->scope);
    /* NOLINTNEXTLINE(*NullDereference): it is null only while the count is 0 */
    APPEND(function->statements, function->statement_count, statement);
}

static void enter_inlined(struct body *body, const struct inlined_call *call, unsigned depth)
{
    if (!call || depth > PTX_MAX_NESTING)
        return;
    enter_inlined(body, call->next, depth + 1);
    if (body->inlined_count < PTX_MAX_DECLARATIONS)
        body->inlined[body->inlined_count++] = call;
}

static void add_label(struct body *body, struct ptx_token name)
{
    struct ptx_module *const module = body->reader.module;
    struct ptx_label *const label = pool_take(&module->pool, sizeof *label);
    void **const slot = table_slot(&body->labels, name.text, name.length);
    *label = (struct ptx_label){body->scope, body->function->statement_count, *slot};
    *slot = label;

    enter_inlined(body, inlined_from(module, name), 0);
    size_t kept = 0;
    for (size_t i = 0; i < body->inlined_count; i++) {
        const struct ptx_token end = body->inlined[i]->end;
        if (end.length != name.length || memcmp(end.text, name.text, name.length) != 0)
            body->inlined[kept++] = body->inlined[i];
    }
    body->inlined_count = kept;
    body->calls = NULL;
}

static void take_label_or_instruction(struct body *body)
{
    struct reader *const reader = &body->reader;
    struct ptx_statement statement = {.text = reader->token.text};
    if (take_if(reader, "@")) {
        take_single(body, 0);
        statement.guard = keep_operands(body);
    } else {
        struct reader ahead = *reader;
        const struct ptx_token name = take_token(&ahead);
        if (name.kind == WORD && take_if(&ahead, ":")) {
            *reader = ahead;
            add_label(body, name);
            return;
        }
    }
    statement.opcode = take_dotted_name(reader);
    take_operands(body, statement);
}

struct location {
    int64_t file, line, column;
};

static struct location take_place(struct reader *reader)
{
    struct location place = {.file = take_integer(reader)};
    place.line = take_integer(reader);
    place.column = take_integer(reader);
    return place;
}

/* The place that a function was inlined at may itself have been inlined, and was named earlier. */
static void take_caller(struct body *body, struct location own)
{
    struct reader *const reader = &body->reader;
    while (!take_if(reader, "inlined_at"))
        take_token(reader);
    const struct location call = take_place(reader);
    const char *const path = path_of(body, call.file);
    const struct ptx_line *const outer = table_find(&body->callers, &call, sizeof call);
    if (path && !is_library_file(path))
        body->caller = (struct ptx_line){path, (unsigned)call.line};
    else if (outer)
        body->caller = *outer;
    void **const slot = table_slot(&body->callers, &own, sizeof own);
    *slot = *slot ? *slot : pool_take(&body->callers.keys, sizeof body->caller);
    *(struct ptx_line *)*slot = body->caller;
}

static void take_location(struct body *body)
{
    const struct location place = take_place(&body->reader);
    if (place.line) { /* 0 is code that belongs to no line */
        body->line = (struct ptx_line){path_of(body, place.file), (unsigned)place.line};
        body->caller = (struct ptx_line){0};
    }
    if (take_if(&body->reader, ","))
        take_caller(body, place);
}

static void take_directive(struct body *body)
{
    struct reader *const reader = &body->reader;
    const char *const text = reader->token.text;
    if (take_if(reader, ".loc")) {
        take_location(body);
    } else if (take_if(reader, ".branchtargets")) {
        take_operands(body, (struct ptx_statement){.opcode = ".branchtargets", .text = text});
    } else if (take_if(reader, ".pragma") || take_if(reader, ".callprototype") ||
               take_if(reader, ".calltargets")) {
        while (!take_if(reader, ";"))
            take_token(reader);
    } else {
        take_variables(body);
    }
}

static void take_scope(struct body *body, unsigned depth)
{
    struct reader *const reader = &body->reader;
    if (depth > PTX_MAX_NESTING)
        too_many(body, "braces within braces", PTX_MAX_NESTING);
    const size_t outer = body->scope;
    const size_t sight_count = body->sight_count;
    const size_t frame_top = body->frame_top;
    body->scope = body->scope_count;
    APPEND(body->outer_scopes, body->scope_count, outer);

    expect(reader, "{");
    while (!take_if(reader, "}")) {
        if (next_is(reader, "{"))
            take_scope(body, depth + 1);
        else if (reader->token.kind == DOT_WORD)
            take_directive(body);
        else if (!take_if(reader, ";"))
            take_label_or_instruction(body);
    }
    body->scope = outer;
    body->sight_count = sight_count;
    body->frame_top = frame_top;
}

static void resolve_label(const struct body *body, size_t scope, struct ptx_operand *operand)
{
    const struct ptx_label *const first =
        table_find(&body->labels, operand->name, strlen(operand->name));
    for (; first; scope = body->outer_scopes[scope]) {
        for (const struct ptx_label *label = first; label; label = label->next) {
            if (label->scope == scope) {
                operand->kind = PTX_LABEL;
                operand->value = label->statement;
                return;
            }
        }
        if (scope == 0)
            return;
    }
}

void ptx_read_body(struct ptx_module *module, struct ptx_function *function)
{
    /* Too large for the stack, or to clear for each function. */
    static struct ptx_variable *in_sight[PTX_MAX_DECLARATIONS];
    static const struct inlined_call *inlined[PTX_MAX_DECLARATIONS];
    static struct ptx_operand operands[PTX_MAX_OPERANDS];
    struct body *const body = &(struct body){
        reader_at(module, function->body),  function,           in_sight,
        .frame_top = function->frame_bytes, .inlined = inlined, .operands = operands};
    for (size_t i = 0; i < function->result_count; i++)
        declare(body, function->results[i]);
    for (size_t i = 0; i < function->parameter_count; i++)
        declare(body, function->parameters[i]);
    take_scope(body, 0);

    for (size_t i = 0; i < function->statement_count; i++) {
        const struct ptx_statement *const statement = &function->statements[i];
        for (size_t k = 0; k < statement->operand_count; k++)
            if (statement->operands[k].kind == PTX_NAME)
                resolve_label(body, body->statement_scopes[i], &statement->operands[k]);
    }
    table_free(&body->labels);
    table_free(&body->callers);
    free(body->outer_scopes);
    free(body->statement_scopes);
}
