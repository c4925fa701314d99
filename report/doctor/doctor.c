/* gpulab doctor. The checks need CUDA and what configure found, so they are in the kit. */
#include "commands.h"
#include "support/places.h"

#include <argp.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum status doctor_command(int argc, char **argv)
{
    static const struct argp argp = {
        .doc = "Tries the toolkit, the driver, each GPU, the simulator, gnuplot and the sandbox, "
               "and gives the remedy for each that is lacking.\vExamples:\n"
               "  gpulab doctor\n"
               "  srun --gres=gpu:1 gpulab doctor\n\n"
               "Exit status: 0 nothing is lacking; 77 no GPU is usable; 3 one is, but something "
               "else is lacking."};
    argp_parse(&argp, argc, argv, 0, NULL, NULL);
    const char *const script = in_kit("doctor");
    execl(script, script, (char *)NULL);
    fail(STATUS_SYSTEM, "cannot run %s: %s", script, strerror(errno));
}
