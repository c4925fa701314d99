/* The outer level of a module: what it is for, its variables, and its functions' headings. */
#include "debug.h"
#include "variables.h"

#include <string.h>

enum { MAX_PARAMETER_BYTES = 32764 };

struct linkage {
    bool visible, external;
};

static void take_target(struct reader *reader)
{
    do {
        const struct ptx_token token = take_token(reader);
        if (token.length > 3 && token.length < 8 && memcmp(token.text, "sm_", 3) == 0) {
            unsigned capability = 0;
            for (size_t i = 3; i < token.length && token.text[i] <= '9'; i++)
                capability = 10 * capability + (unsigned)(token.text[i] - '0');
            reader->module->capability = capability;
        }
    } while (take_if(reader, ","));
}

static void take_file(struct reader *reader)
{
    const int64_t number = take_integer(reader);
    const char *path = take_string(reader);
    if (reader->token.kind == STRING) /* the first was its folder */
        path = pool_text(&reader->module->pool, words("%s/%s", path, take_string(reader)).text,
                         sizeof(struct words) - 1);
    while (take_if(reader, ","))
        take_integer(reader);
    *table_slot(&reader->module->files, &number, sizeof number) = (void *)path;
}

static void take_variables(struct reader *reader, struct linkage linkage)
{
    struct declaration declaration = take_declaration(reader);
    if (declaration.common.space < PTX_SHARED)
        bad_ptx(reader->module, reader->token.text, "this variable must be inside a function");
    declaration.common.visible = linkage.visible;
    declaration.common.external = linkage.external;
    do {
        struct ptx_variable *const variable = take_variable(reader, &declaration);
        void **const slot =
            table_slot(&reader->module->variables, variable->name, strlen(variable->name));
        if (!*slot || !variable->external)
            *slot = variable;
    } while (take_if(reader, ","));
    expect(reader, ";");
}

static void place_in_launch(const struct reader *reader, struct ptx_variable *variable, size_t *top)
{
    variable->of_kernel = true;
    variable->place = (*top + variable->alignment - 1) / variable->alignment * variable->alignment;
    *top = variable->place + variable->bytes;
    if (*top > MAX_PARAMETER_BYTES)
        bad_ptx(reader->module, reader->token.text, "a kernel's parameters take more than %d bytes",
                MAX_PARAMETER_BYTES);
}

static void take_parameters(struct reader *reader, struct ptx_function *function,
                            struct ptx_variable ***list, size_t *count)
{
    if (!take_if(reader, "(") || take_if(reader, ")"))
        return;
    do {
        if (!next_is(reader, ".param") || *count == PTX_MAX_DECLARATIONS / 2)
            unexpected(reader, *count ? "')' or a .param" : "a .param");
        const struct declaration declaration = take_declaration(reader);
        struct ptx_variable *const variable = take_variable(reader, &declaration);
        if (function->is_kernel)
            place_in_launch(reader, variable, &function->parameter_bytes);
        else
            place_in_frame(reader, variable, &function->frame_bytes);
        APPEND(*list, *count, variable);
    } while (take_if(reader, ","));
    expect(reader, ")");
}

/* Such as .maxntid 128, 1, 1. The others only guide ptxas. */
static void take_tuning(struct reader *reader, struct ptx_function *function)
{
    while (reader->token.kind == DOT_WORD) {
        const bool limits_threads = next_is(reader, ".maxntid") || next_is(reader, ".reqntid");
        const bool shapes_cluster = next_is(reader, ".reqnctapercluster");
        const bool limits_cluster = next_is(reader, ".maxclusterrank");
        const bool is_pragma = next_is(reader, ".pragma");
        function->needs_cluster |= next_is(reader, ".explicitcluster");
        take_token(reader);
        unsigned sizes[3] = {1, 1, 1};
        for (size_t i = 0; reader->token.kind == NUMBER; i++) {
            sizes[i % 3] = (unsigned)take_integer(reader);
            take_if(reader, ",");
        }
        if (limits_threads)
            function->max_threads = sizes[0] * sizes[1] * sizes[2];
        if (shapes_cluster)
            memcpy(function->cluster, sizes, sizeof sizes);
        if (limits_cluster)
            function->largest_cluster = sizes[0];
        if (is_pragma) {
            take_string(reader);
            expect(reader, ";");
        }
    }
}

static void take_function(struct reader *reader, struct linkage linkage)
{
    struct ptx_module *const module = reader->module;
    struct ptx_function *const function = pool_take(&module->pool, sizeof *function);
    function->is_kernel = next_is(reader, ".entry");
    function->visible = linkage.visible;
    take_token(reader);
    if (!function->is_kernel)
        take_parameters(reader, function, &function->results, &function->result_count);
    function->name = take_name(reader);
    take_parameters(reader, function, &function->parameters, &function->parameter_count);
    take_tuning(reader, function);

    void **const slot = table_slot(&module->functions, function->name, strlen(function->name));
    if (!take_if(reader, ";")) {
        function->body = reader->token.text;
        skip_braces(reader);
        APPEND(module->all_functions, module->function_count, function);
    }
    if (!*slot || function->body)
        *slot = function;
}

/* A second name for a function. */
static void take_alias(struct reader *reader)
{
    struct hash_table *const functions = &reader->module->functions;
    const char *const alias = take_name(reader);
    expect(reader, ",");
    const char *const name = take_name(reader);
    expect(reader, ";");
    void *const function = table_find(functions, name, strlen(name));
    *table_slot(functions, alias, strlen(alias)) = function;
}

static void take_definition(struct reader *reader)
{
    struct linkage linkage = {0};
    if (take_if(reader, ".extern"))
        linkage.external = true;
    else if (take_if(reader, ".visible") || take_if(reader, ".weak") || take_if(reader, ".common"))
        linkage.visible = true;

    if (next_is(reader, ".entry") || next_is(reader, ".func"))
        take_function(reader, linkage);
    else
        take_variables(reader, linkage);
}

struct ptx_module *ptx_read(const char *text, ptx_refusal *refuse)
{
    const size_t length = strlen(text);
    if (length > PTX_MAX_TEXT_BYTES)
        refuse(words("the program's PTX is past the simulator's limit of %d bytes a file.",
                     PTX_MAX_TEXT_BYTES)
                   .text);
    struct ptx_module *const module = allocate_zeros(1, sizeof *module);
    *module = (struct ptx_module){.text = text, .length = length, .refuse = refuse};
    struct debug_sections sections = {0};
    struct reader reader = reader_at(module, text);
    expect(&reader, ".version");
    take_constant(&reader);
    while (reader.token.kind != END_OF_TEXT) {
        if (take_if(&reader, ".target")) {
            take_target(&reader);
        } else if (take_if(&reader, ".address_size")) {
            expect(&reader, "64");
        } else if (take_if(&reader, ".file")) {
            take_file(&reader);
        } else if (take_if(&reader, ".section")) {
            take_section(&reader, &sections);
        } else if (take_if(&reader, ".alias")) {
            take_alias(&reader);
        } else if (next_is(&reader, ".pragma")) {
            skip_line(&reader);
        } else {
            take_definition(&reader);
        }
    }
    module->debug = read_debug(module, &sections);
    return module;
}
