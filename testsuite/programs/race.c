/* Races routes on a pretended clock, and prints the winner and how many runs it took. The linker
   sends the library's calls of now_ms() here.
   Usage: race timed|checked SIZE SPELL-MS, and for each route its time in that spell and after it.
 */
#include "lab/lab.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROUTES = 8 };

static double clock_ms, spell_ms, times[MOST_ROUTES][2];
static int runs;

double pretended_now_ms(void) __asm__("__wrap_now_ms");
double pretended_now_ms(void)
{
    return clock_ms;
}

static void pass_time(const struct work *work, const struct route *route)
{
    (void)work;
    clock_ms += times[route->chunks][clock_ms >= spell_ms];
    runs++;
}

int main(int argc, char **argv)
{
    struct work work = {.is_timed = strcmp(argv[1], "timed") == 0,
                        .size = strtoul(argv[2], NULL, 10)};
    spell_ms = strtod(argv[3], NULL);
    struct route routes[MOST_ROUTES];
    size_t count = 0;
    for (int i = 4; i + 1 < argc && count < MOST_ROUTES; i += 2, count++) {
        times[count][0] = strtod(argv[i], NULL);
        times[count][1] = strtod(argv[i + 1], NULL);
        routes[count] = (struct route){pass_time, .chunks = count};
    }
    race_routes(&work, routes, count);
    printf("%zu %d", work.route->chunks, runs);
    return 0;
}
