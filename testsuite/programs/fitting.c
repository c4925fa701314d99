/* Prints the size that a timed run of three arrays of 2^26 doubles would settle on. A simulated
   lab cannot show that, as it only checks. */
#include "output/warnings.h"
#include "verify/fit.h"

#include <stdio.h>

static struct problem problem(const struct settings *settings)
{
    const struct array array = {"a", ARRAY_INPUT, ELEMENT_DOUBLE, settings->size, 0};
    return (struct problem){{array, array, array}};
}

int main(void)
{
    const struct lab lab = {.parameters = {ANY_SIZE(1 << 26)},
                            .experiments = (const struct experiment[]){{.name = "only"}, {0}},
                            .variants =
                                (const struct variant[]){{"only", 1, "", DEVICE_TO_DEVICE}, {0}},
                            .problem = problem};
    struct gpu gpu;
    struct run run = {.lab = &lab, .gpu = &gpu, .options.settings.size = 1 << 26};
    if (!gpu_open(&gpu, 0, run.no_gpu_reason))
        return STATUS_NO_GPU;
    fit_size(&run, "--size");
    printf("size %zu\n", run.options.settings.size);
    print_warnings(&run, 0);
    return STATUS_OK;
}
