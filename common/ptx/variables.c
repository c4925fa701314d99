#include "variables.h"

#include <stdlib.h>

static const char *const spaces[] = {
    [PTX_REG] = ".reg",       [PTX_PARAM] = ".param", [PTX_LOCAL] = ".local",
    [PTX_SHARED] = ".shared", [PTX_CONST] = ".const", [PTX_GLOBAL] = ".global"};

static const struct {
    const char *name;
    size_t bytes;
} types[] = {{".b32", 4},    {".b64", 8},     {".pred", 0},      {".b8", 1},  {".u8", 1},
             {".s8", 1},     {".b16", 2},     {".u16", 2},       {".s16", 2}, {".f16", 2},
             {".bf16", 2},   {".u32", 4},     {".s32", 4},       {".f32", 4}, {".f16x2", 4},
             {".bf16x2", 4}, {".u64", 8},     {".s64", 8},       {".f64", 8}, {".b128", 16},
             {".texref", 8}, {".surfref", 8}, {".samplerref", 8}};

static size_t space_next(const struct reader *reader)
{
    size_t space = 0;
    while (space < COUNT_OF(spaces) && !next_is(reader, spaces[space]))
        space++;
    return space;
}

bool starts_declaration(const struct reader *reader)
{
    return space_next(reader) < COUNT_OF(spaces);
}

static bool take_type(struct reader *reader, struct declaration *declaration)
{
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (take_if(reader, types[i].name)) {
            declaration->element_bytes = types[i].bytes;
            declaration->is_float = types[i].name[1] == 'f' && !types[i].name[4];
            return true;
        }
    }
    return false;
}

static size_t take_alignment(struct reader *reader)
{
    const char *const at = reader->token.text;
    const size_t alignment = take_count(reader, 1 << 16, "an alignment");
    if (alignment == 0 || (alignment & (alignment - 1)))
        bad_ptx(reader->module, at, "an alignment must be a power of two");
    return alignment;
}

struct declaration take_declaration(struct reader *reader)
{
    if (!starts_declaration(reader))
        unexpected(reader, "a declaration");
    struct declaration declaration = {.common.space = (enum ptx_space)space_next(reader)};
    struct ptx_variable *const common = &declaration.common;
    take_token(reader);
    size_t elements = 1;
    while (!take_type(reader, &declaration)) {
        if (take_if(reader, ".align")) {
            common->alignment = take_alignment(reader);
        } else if (next_is(reader, ".v2") || next_is(reader, ".v4")) {
            elements = (size_t)(take_token(reader).text[2] - '0');
        } else if (take_if(reader, ".attribute")) {
            expect(reader, "(");
            expect(reader, ".managed");
            expect(reader, ")");
            common->managed = true;
        } else {
            unexpected(reader, "a type");
        }
    }
    /* What a pointer points to is a promise to the optimiser. */
    if (take_if(reader, ".ptr")) {
        if (starts_declaration(reader))
            take_token(reader);
        if (take_if(reader, ".align"))
            take_alignment(reader);
    }
    common->bytes = elements * declaration.element_bytes;
    if (!common->bytes && common->space != PTX_REG)
        bad_ptx(reader->module, reader->token.text, "only a register can be a predicate");
    if (!common->alignment)
        common->alignment = common->bytes ? common->bytes : 1;
    return declaration;
}

/* name, name+8 or generic(name)+8. Every address that the simulator makes is generic. */
static void take_reference(struct reader *reader, struct ptx_variable *variable, size_t bytes,
                           unsigned shift)
{
    const bool generic = take_if(reader, "generic");
    if (generic)
        expect(reader, "(");
    struct ptx_reference reference = {variable->first_bytes, (unsigned)bytes, shift,
                                      take_name(reader), 0};
    if (generic)
        expect(reader, ")");
    if (next_is(reader, "+") || next_is(reader, "-"))
        reference.offset = take_integer(reader);
    APPEND(variable->references, variable->reference_count, reference);
}

static void take_element(struct reader *reader, const struct declaration *declaration,
                         struct ptx_variable *variable)
{
    const size_t bytes = declaration->element_bytes;
    if (bytes > sizeof(uint64_t))
        unexpected(reader, "an element of at most 64 bits");
    uint64_t bits = 0;
    if (reader->token.kind == WORD) {
        take_reference(reader, variable, bytes, 0);
    } else {
        const struct ptx_operand constant = take_constant(reader);
        if (take_if(reader, "(")) { /* 0xFF00(name) is one byte of an address */
            take_reference(reader, variable, 1,
                           (unsigned)__builtin_ctzll(constant.value | (uint64_t)1 << 56));
            expect(reader, ")");
        } else {
            bits = declaration->is_float && bytes >= 4 ? constant_as_float(constant, bytes)
                                                       : constant.value;
        }
    }
    for (size_t i = 0; i < bytes; i++)
        APPEND(variable->first_value, variable->first_bytes, (unsigned char)(bits >> 8 * i));
}

static void take_first_value(struct reader *reader, const struct declaration *declaration,
                             struct ptx_variable *variable, unsigned depth)
{
    if (!take_if(reader, "{")) {
        take_element(reader, declaration, variable);
        return;
    }
    if (depth > PTX_MAX_NESTING)
        bad_ptx(reader->module, reader->token.text, "a first value is nested too deeply");
    do
        take_first_value(reader, declaration, variable, depth + 1);
    while (take_if(reader, ","));
    expect(reader, "}");
}

struct ptx_variable *take_variable(struct reader *reader, const struct declaration *declaration)
{
    const char *const at = reader->token.text;
    struct ptx_variable *const variable = pool_take(&reader->module->pool, sizeof *variable);
    *variable = declaration->common;
    variable->text = at;
    variable->name = take_name(reader);
    if (variable->space == PTX_REG) {
        if (take_if(reader, "<")) {
            variable->range = take_count(reader, PTX_MAX_REGISTERS, "a number of registers");
            expect(reader, ">");
        }
        return variable;
    }
    while (take_if(reader, "[")) {
        const size_t limit = PTX_MAX_VARIABLE_BYTES;
        variable->bytes *= next_is(reader, "]") ? 0 : take_count(reader, limit, "an array");
        if (variable->bytes > limit)
            bad_ptx(reader->module, at, "%s is past the simulator's limit of %zu bytes",
                    variable->name, limit);
        expect(reader, "]");
    }
    if (take_if(reader, "=")) {
        take_first_value(reader, declaration, variable, 0);
        if (!variable->bytes)
            variable->bytes = variable->first_bytes;
        if (variable->first_bytes > variable->bytes)
            bad_ptx(reader->module, at, "%s has more values than elements", variable->name);
    }
    return variable;
}

void place_in_frame(const struct reader *reader, struct ptx_variable *variable, size_t *top)
{
    variable->place = *top;
    *top += (variable->bytes + 3) / 4 * 4;
    if (*top > PTX_MAX_FRAME_BYTES)
        bad_ptx(reader->module, reader->token.text,
                "a function's own variables take more than the %d bytes that a thread may have",
                PTX_MAX_FRAME_BYTES);
}
