/* Prints the median, spread and interval of its arguments. */
#include "base/statistics.h"
#include "base/program.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    const size_t count = (size_t)argc - 1;
    double *const samples = allocate(count, sizeof *samples);
    for (size_t i = 0; i < count; i++)
        samples[i] = strtod(argv[i + 1], NULL);
    const struct statistics found = summarise(samples, count);
    printf("%g %g %g %g", found.median, found.spread, found.low, found.high);
    free(samples);
    return 0;
}
