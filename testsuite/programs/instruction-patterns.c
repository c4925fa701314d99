/* Prints the simulator's tables of instructions: a pattern on each line. With an argument, it
   prints those for compute capability 9.0. Nothing is run, so it is linked without the rest of the
   simulator. */
#include "sim/arithmetic/syntax.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    (void)argv;
    const struct syntax *const tables[] = {
        integer_forms, bit_forms,        packed_forms,  comparing_forms, floating_forms,
        half_forms,    converting_forms, product_forms, fragment_forms,  tile_forms,
        NULL};
    const struct syntax *const hopper_tables[] = {
        hopper_integer_forms,    hopper_comparing_forms, hopper_floating_forms, hopper_half_forms,
        hopper_converting_forms, hopper_product_forms,   hopper_tile_forms,     NULL};
    for (const struct syntax *const *table = argc > 1 ? hopper_tables : tables; *table; table++)
        for (const struct syntax *row = *table; row->pattern; row++)
            puts(row->pattern);
    return 0;
}
