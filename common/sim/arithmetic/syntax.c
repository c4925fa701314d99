/* Matches an instruction against the patterns that syntax.h describes. */
#include "syntax.h"

#include "base/arena.h"

#include <string.h>

static const struct {
    const char *modifier;
    uint32_t mode;
} meanings[] = {
    {"rz", TO_ZERO << ROUNDING_AT},
    {"rm", DOWNWARD << ROUNDING_AT},
    {"rp", UPWARD << ROUNDING_AT},
    {"rni", INTEGRAL},
    {"rzi", INTEGRAL | TO_ZERO << ROUNDING_AT},
    {"rmi", INTEGRAL | DOWNWARD << ROUNDING_AT},
    {"rpi", INTEGRAL | UPWARD << ROUNDING_AT},
    {"and", LOGIC_AND << LOGIC_AT},
    {"or", LOGIC_OR << LOGIC_AT},
    {"xor", LOGIC_XOR << LOGIC_AT},
    {"ftz", FLUSH},
    {"sat", SATURATE},
    {"clamp", SATURATE},
    {"relu", RELU},
    {"satfinite", STAY_FINITE},
    {"NaN", KEEP_NAN},
    {"hi", HIGH},
    {"add", ACCUMULATE},
};

static uint32_t meaning_of(const char *modifier)
{
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (strcmp(meanings[i].modifier, modifier) == 0)
            return meanings[i].mode;
    return 0;
}

static bool ends_choice(char letter)
{
    return letter == '|' || letter == '?' || letter == ' ' || letter == '\0';
}

/* The place of `text` among a word's choices, from 1; or 0. */
static uint32_t place_in(const char *word, const char *text)
{
    word += *word == '#';
    for (uint32_t place = 1;; place++) {
        const char *rest = text;
        for (; *rest && *word == *rest; rest++)
            word++;
        if (!*rest && ends_choice(*word))
            return place;
        while (!ends_choice(*word))
            word++;
        if (*word++ != '|')
            return 0;
    }
}

static const char *const type_names[] = {
    [NO_TYPE] = "",  [PRED] = "pred", [B8] = "b8",           [U8] = "u8",   [S8] = "s8",
    [B16] = "b16",   [U16] = "u16",   [S16] = "s16",         [F16] = "f16", [BF16] = "bf16",
    [B32] = "b32",   [U32] = "u32",   [S32] = "s32",         [F32] = "f32", [F16X2] = "f16x2",
    [TF32] = "tf32", [B64] = "b64",   [U64] = "u64",         [S64] = "s64", [BF16X2] = "bf16x2",
    [F64] = "f64",   [ADDRESS] = "",  [SHARED_ADDRESS] = "", [CARRY] = "",
};

struct progress {
    unsigned taken, types_seen;
    uint32_t mode;
};

/* Types count in their order. Modifiers may come in any. */
static bool take_word(const char *word, const struct form *form, struct progress *progress)
{
    const unsigned seen = progress->types_seen;
    if (seen < form->type_count && place_in(word, type_names[form->types[seen]])) {
        if ((seen + 1) * TYPE_BITS <= ROUNDING_AT)
            progress->mode |= (uint32_t)form->types[seen] << (seen * TYPE_BITS);
        progress->types_seen++;
        return true;
    }
    for (unsigned i = 0; i < form->modifier_count; i++) {
        const uint32_t place = progress->taken >> i & 1 ? 0 : place_in(word, form->modifiers[i]);
        if (place) {
            progress->mode |= *word == '#' ? place << CHOICE_AT : meaning_of(form->modifiers[i]);
            progress->taken |= 1U << i;
            return true;
        }
    }
    return false;
}

bool pattern_fits(const char *pattern, struct form *form, uint32_t *mode)
{
    const uint32_t place = place_in(pattern, form->name);
    if (!place)
        return false;
    struct progress progress = {form->taken, 0, *pattern == '#' ? place << CHOICE_AT : 0};
    for (const char *end = pattern + strcspn(pattern, " "); *end;) {
        const char *word = end + 1;
        end = word + strcspn(word, " ");
        if (!take_word(word, form, &progress) && end[-1] != '?')
            return false;
    }
    if (progress.types_seen != form->type_count ||
        progress.taken != (1U << form->modifier_count) - 1)
        return false;
    form->taken = progress.taken;
    *mode = progress.mode;
    return true;
}

static enum type operand_type(char letter, const struct form *form)
{
    const enum type first = form->types[0];
    switch (letter) {
    case 'n':
        return U32;
    case 'h':
        return B16;
    case 'p':
        return PRED;
    case 'c':
        return CARRY;
    case '@':
        return ADDRESS;
    case 'w':
        if (type_bits(first) == 16)
            return type_is_signed(first) ? S32 : U32;
        return type_is_signed(first) ? S64 : U64;
    default:
        return form->types[letter - 't'];
    }
}

static bool operands_fit(const char *letters, const struct form *form)
{
    unsigned wanted = 0, written = 0;
    for (; *letters; letters++)
        wanted += *letters != '=' && *letters != 'c';
    for (unsigned group = 0; group < form->group_count; group++)
        written += form->group_sizes[group];
    return wanted == written;
}

struct operation operation_of(const struct syntax *row, const struct form *form, uint32_t mode)
{
    struct operation operation = {.run = row->run, .mode = mode, .effect = ONLY_RESULTS};
    unsigned count = 0;
    for (const char *letter = row->operands; *letter; letter++) {
        if (*letter == '=')
            operation.result_count = count;
        else
            operation.types[count++] = operand_type(*letter, form);
    }
    operation.source_count = count - operation.result_count;
    return operation;
}

bool decode_from_table(const struct syntax *table, struct form *form, struct operation *operation)
{
    for (const struct syntax *row = table; row->pattern; row++) {
        uint32_t mode;
        if (place_in(row->pattern, form->name) && operands_fit(row->operands, form) &&
            pattern_fits(row->pattern, form, &mode)) {
            *operation = operation_of(row, form, mode);
            return true;
        }
    }
    return false;
}
