/* The common forms of half and bfloat16. The rest are in floating.c. */
#include "lanes.h"

/* These become handlers. */
#include "sim/formulas/halves.h"

const struct syntax half_forms[] = {
    {"add rn? f16|f16x2", "t=tt", add_f16},    {"sub rn? f16|f16x2", "t=tt", sub_f16},
    {"mul rn? f16|f16x2", "t=tt", mul_f16},    {"fma rn f16|f16x2", "t=ttt", fma_f16},
    {"fma rn bf16|bf16x2", "t=ttt", fma_bf16}, {0},
};

const struct syntax hopper_half_forms[] = {
    {"add rn? bf16|bf16x2", "t=tt", add_bf16},
    {"sub rn? bf16|bf16x2", "t=tt", sub_bf16},
    {"mul rn? bf16|bf16x2", "t=tt", mul_bf16},
    {0},
};
