#include "decode.h"

#include "sim/arithmetic/arithmetic.h"
#include "sim/arithmetic/atom.h"
#include "sim/execute/async.h"
#include "sim/execute/barriers.h"
#include "sim/execute/clusters.h"
#include "sim/execute/gatherings.h"
#include "sim/execute/load_store.h"
#include "sim/execute/mbarriers.h"
#include "sim/execute/meetings.h"
#include "sim/execute/moves.h"
#include "sim/execute/specials.h"
#include "sim/execute/texture.h"
#include "sim/tma/bulk.h"

#include <assert.h>
#include <string.h>

static int space_named(const char *word)
{
    static const struct {
        const char *name;
        enum ptx_space space;
    } spaces[] = {{"global", PTX_GLOBAL},      {"shared", PTX_SHARED},
                  {"shared::cta", PTX_SHARED}, {"shared::cluster", PTX_SHARED},
                  {"local", PTX_LOCAL},        {"const", PTX_CONST},
                  {"param", PTX_PARAM},        {"param::entry", PTX_PARAM},
                  {"param::func", PTX_PARAM}};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (word[0] == spaces[i].name[0] && strcmp(word, spaces[i].name) == 0)
            return (int)spaces[i].space;
    return NO_SPACE;
}

bool split_opcode(const char *name, const struct ptx_operand *operands, size_t count,
                  struct opcode *opcode)
{
    struct form *const form = &opcode->form;
    *form = (struct form){.name = opcode->text};
    opcode->space = NO_SPACE;
    size_t length = 0;
    for (; name[length] && length + 1 < sizeof opcode->text; length++)
        opcode->text[length] = (char)(name[length] == '.' ? '\0' : name[length]);
    opcode->text[length] = '\0';

    for (size_t at = 0; at < length; at++) {
        if (opcode->text[at])
            continue;
        const char *const word = &opcode->text[at + 1];
        const enum type type = type_named(word);
        const int space = type ? NO_SPACE : space_named(word);
        if (form->type_count == MAX_MODIFIERS || form->modifier_count == MAX_MODIFIERS)
            return false;
        if (type)
            form->types[form->type_count++] = type;
        else if (space == NO_SPACE)
            form->modifiers[form->modifier_count++] = word;
        else if (opcode->space == NO_SPACE)
            opcode->space = space;
        else
            form->has_shared_source = space == PTX_SHARED;
        form->names_cluster |= space == PTX_SHARED && strcmp(word, "shared::cluster") == 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (operands[i].group >= MAX_GROUPS)
            return false;
        form->group_count = operands[i].group + 1;
        form->group_sizes[operands[i].group]++;
    }
    return true;
}

bool decode(const struct form *form, struct operation *operation)
{
    static decoder *const decoders[] = {decode_load_store,     decode_move,    decode_meeting,
                                        decode_barrier,        decode_atom,    decode_async,
                                        decode_special,        decode_texture, decode_arithmetic,
                                        decode_mbarrier,       decode_bulk,    decode_gathering,
                                        decode_cluster_address};
    for (size_t i = 0; i < COUNT_OF(decoders); i++) {
        struct form copy = *form;
        *operation = (struct operation){0};
        if (decoders[i](&copy, operation) && copy.taken == (1U << copy.modifier_count) - 1)
            return true;
    }
    return false;
}

bool decodes_with_other_operands(const struct form *form)
{
    for (unsigned count = 1; count <= MAX_GROUPS; count++) {
        struct form other = *form;
        struct operation operation;
        other.group_count = count;
        for (unsigned group = form->group_count; group < count; group++)
            other.group_sizes[group] = 1;
        if (decode(&other, &operation))
            return true;
    }
    return false;
}

bool decodes_for_hopper(struct form form)
{
    struct operation operation;
    form.is_for_hopper = true;
    return decode(&form, &operation);
}

struct operation operation_named(const char *name, unsigned operand_count)
{
    const struct ptx_operand operands[] = {{.group = 0}, {.group = 1}, {.group = 2}, {.group = 3}};
    struct opcode opcode;
    struct operation operation = {0};
    const bool known =
        split_opcode(name, operands, operand_count, &opcode) && decode(&opcode.form, &operation);
    assert(known);
    (void)known;
    return operation;
}

bool is_ptx_instruction(const struct form *form)
{
    struct form name = {.modifiers = {form->name}, .modifier_count = 1};
    return form_take_one_of(
               &name,
               "abs activemask add addc alloca and applypriority atom bar barrier bfe bfi bfind "
               "bmsk brev brkpt clusterlaunchcontrol clz cnot copysign cos cp createpolicy cvt "
               "cvta discard div dp2a dp4a elect ex2 fence fma fns getctarank griddepcontrol "
               "isspacep istypep ld ldmatrix ldu lg2 lop3 mad mad24 madc mapa match max mbarrier "
               "membar min mma mov movmatrix mul mul24 multimem nanosleep neg not or pmevent popc "
               "prefetch prefetchu prmt rcp red redux rem rsqrt sad selp set setmaxnreg setp shf "
               "shfl shl shr sin slct sqrt st stackrestore stacksave stmatrix sub subc suld suq "
               "sured sust szext tanh tcgen05 tensormap testp tex tld4 txq vabsdiff vabsdiff2 "
               "vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad vmax vmax2 vmax4 vmin vmin2 vmin4 "
               "vote vset vset2 vset4 vshl vshr vsub vsub2 vsub4 wgmma wmma xor") >= 0;
}
