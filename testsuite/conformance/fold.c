#include "fold.h"

#include "operands.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static bool starts_with(const struct form *form, const char *prefix)
{
    return strncmp(form->name, prefix, strlen(prefix)) == 0;
}

bool can_fold(const struct form *form)
{
    /* Only in this form, ptxas 13.0 reads a constant integer selector as if it were a float. */
    if (starts_with(form, "slct.s32.s32"))
        return false;
    return !form->allowed_error && form->values == EDGE_VALUES && !strchr(form->ptx, '%') &&
           !strstr(form->name, "matrix");
}

void begin_folding(void)
{
    printf(".version 8.2\n.target sm_80\n.address_size 64\n");
}

/* These move a value, change its sign or change its type. The manual lets them give any NaN, and
   ptxas does not give the one that its GPUs do. The card's record has those. */
static bool gives_any_nan(struct batch batch, const struct form *form, size_t n)
{
    if (!starts_with(form, "abs.") && !starts_with(form, "neg.") &&
        !starts_with(form, "cvt.f32.bf16") && !starts_with(form, "cvt.ftz.f32.f32") &&
        !strstr(form->name, "f64.f16") && !strstr(form->name, "f16.f64"))
        return false;
    const struct kind *const kind = kind_of(form, 1);
    const uint64_t a = *cell_of(batch, form, 1, n);
    return kind->fraction_bits &&
           (isnan(value_of(a, kind)) || isnan(value_of(a >> 16 * (kind->count - 1), kind)));
}

static unsigned register_bits(const struct form *form, unsigned slot)
{
    return kind_of(form, slot)->bits * kind_of(form, slot)->count;
}

static void write_case(struct batch batch, const struct form *form, size_t n)
{
    /* The sources get their values after the registers are declared. */
    const char *body = strstr(form->ptx, "; ");
    for (unsigned slot = 1; slot < form->slots; slot++)
        body = strstr(body + 1, "; ");
    printf("{ %.*s;", (int)(body - form->ptx), form->ptx);
    for (unsigned slot = form->result_slots; slot < form->slots; slot++)
        printf(" mov.b%u x%u, 0x%" PRIx64 ";", register_bits(form, slot), slot,
               *cell_of(batch, form, slot, n));
    printf("%s", body + 1);
    for (unsigned slot = 0; slot < form->result_slots; slot++)
        printf(" setp.eq%s.b%u same, x%u, 0x%" PRIx64 "%s;", slot ? ".and" : "",
               register_bits(form, slot), slot, *cell_of(batch, form, slot, n),
               slot ? ", same" : "");
    const size_t number = (size_t)(form - forms) * CASES + n;
    printf(" selp.b32 mark, 0x%zx, 0x%zx, same; st.volatile.global.b32 [out], mark; } // %s\n",
           AGREES + number, DIFFERS + number, form->name);
}

void write_folding_kernel(struct batch batch, const struct form *form, size_t step)
{
    /* Two thirds of the forms are set and setp, which are much alike. */
    step = (step + (step == 0)) * (starts_with(form, "set") ? 9 : 1);
    printf(".visible .entry form_%td(.param .b64 to) {\n"
           ".reg .pred same; .reg .b32 mark; .reg .b64 out; ld.param.b64 out, [to];\n",
           form - forms);
    for (size_t n = (size_t)(form - forms) * 37 % step; n < CASES; n += step)
        if (!gives_any_nan(batch, form, n))
            write_case(batch, form, n);
    printf("}\n");
}
