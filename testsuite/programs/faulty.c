/* A lab whose variants go wrong on request, to prove that the harness notices. Each faulty one
   runs straight after a right one, whose output it must not get the credit for. */
#include "faulty.h"
#include "lab.h"

enum { IN, OUT };

static struct problem problem(const struct settings *settings)
{
    return (struct problem){{[IN] = {"in", ARRAY_INPUT, ELEMENT_FLOAT, settings->size, 0},
                             [OUT] = {"out", ARRAY_OUTPUT, ELEMENT_FLOAT, settings->size, 0}}};
}

static void reference(const struct settings *settings, void *const arrays[])
{
    for (size_t i = 0; i < settings->size; i++)
        ((float *)arrays[OUT])[i] = ((float *)arrays[IN])[i] + ((float *)arrays[IN])[i];
}

static void run(const struct work *work, enum fault fault)
{
    if (work->kernel)
        CUDA_CHECK(
            launch_faulty(work->device[IN], work->device[OUT], work->size, fault, work->stream));
    else
        for (size_t i = 0; i < work->size; i++)
            double_element(work->host[IN], work->host[OUT], work->size, i, fault);
}

static void run_right(const struct work *work)
{
    run(work, RIGHT);
}

static void run_faulty(const struct work *work)
{
    static int runs;
    run(work, work->own == FIRST_TIME_ONLY && runs++ ? STALE : (enum fault)work->own);
}

static const struct experiment experiments[] = {
    {.name = "host", .title = "on the CPU", .explanation = "", .timer = TIMER_TO_RESULT},
    {.name = "device", .title = "on the GPU", .explanation = "", .timer = TIMER_EVENTS},
    {0}};

static const struct variant variants[] = {
    {"before", 1, "right", ON_CPU, .run = run_right},
    {"faulty", 1, "wrong", ON_CPU, .run = run_faulty},
    {"after", 1, "right", ON_CPU, .run = run_right},
    {"before", 2, "right", DEVICE_TO_DEVICE, .kernel = KERNEL(launch_faulty), .run = run_right},
    {"faulty", 2, "wrong", DEVICE_TO_DEVICE, .kernel = KERNEL(launch_faulty), .run = run_faulty},
    {"after", 2, "right", DEVICE_TO_DEVICE, .kernel = KERNEL(launch_faulty), .run = run_right},
    {0}};

int main(int argc, char **argv)
{
    const struct lab lab = {
        .name = "faulty",
        .title = "Faulty",
        .question = "Is it noticed?",
        .examples = "  faulty --fault nan",
        .parameters = {ANY_SIZE(1000),
                       ANY_BLOCK(256),
                       {.name = "fault",
                        .help = "what goes wrong",
                        .usual = NOT_A_NUMBER,
                        .choices = LIST(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11),
                        .words =
                            (const char *const[]){"none", "nan", "stale", "misses-last", "shifted",
                                                  "last-bit", "past-end", "before-start",
                                                  "spoils-input", "first-time-only",
                                                  "illegal-address", NULL}}},
        .experiments = experiments,
        .variants = variants,
        .problem = problem,
        .reference = reference,
    };
    return lab_main(&lab, argc, argv);
}
