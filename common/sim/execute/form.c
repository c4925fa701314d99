#include "form.h"

#include "base/arena.h"

#include <string.h>

static const struct {
    const char *name;
    unsigned bits;
} types[] = {[NO_TYPE] = {"", 0},
             [PRED] = {"pred", 1},
             [B8] = {"b8", 8},
             [U8] = {"u8", 8},
             [S8] = {"s8", 8},
             [B16] = {"b16", 16},
             [U16] = {"u16", 16},
             [S16] = {"s16", 16},
             [F16] = {"f16", 16},
             [BF16] = {"bf16", 16},
             [B32] = {"b32", 32},
             [U32] = {"u32", 32},
             [S32] = {"s32", 32},
             [F32] = {"f32", 32},
             [F16X2] = {"f16x2", 32},
             [BF16X2] = {"bf16x2", 32},
             [TF32] = {"tf32", 32},
             [B64] = {"b64", 64},
             [U64] = {"u64", 64},
             [S64] = {"s64", 64},
             [F64] = {"f64", 64},
             [ADDRESS] = {"", 64},
             [SHARED_ADDRESS] = {"", 64},
             [CARRY] = {"", 1}};

unsigned type_bits(enum type type)
{
    return types[type].bits;
}

bool type_is_signed(enum type type)
{
    return type == S8 || type == S16 || type == S32 || type == S64;
}

bool type_is_float(enum type type)
{
    return type == F16 || type == BF16 || type == F32 || type == F16X2 || type == BF16X2 ||
           type == TF32 || type == F64;
}

enum type type_named(const char *name)
{
    for (size_t type = 0; type < COUNT_OF(types); type++)
        if (strcmp(types[type].name, name) == 0)
            return (enum type)type;
    return NO_TYPE;
}

bool form_is(const struct form *form, const char *name)
{
    return strcmp(form->name, name) == 0;
}

bool form_take(struct form *form, const char *modifier)
{
    return form_take_one_of(form, modifier) == 0;
}

static int place_among(const char *choices, const char *word)
{
    const size_t length = strlen(word);
    for (int place = 0; *choices; place++) {
        const size_t choice_length = strcspn(choices, " ");
        if (choice_length == length && memcmp(choices, word, length) == 0)
            return place;
        choices += choice_length + (choices[choice_length] == ' ');
    }
    return -1;
}

int form_take_one_of(struct form *form, const char *choices)
{
    for (unsigned i = 0; i < form->modifier_count; i++) {
        const int place = form->taken >> i & 1 ? -1 : place_among(choices, form->modifiers[i]);
        if (place >= 0) {
            form->taken |= 1U << i;
            return place;
        }
    }
    return -1;
}
