/* How a lab describes itself. Its main() hands a `struct lab` to lab_main(), which reads the
   options, makes the arrays, verifies each variant, times it and reports. */
#ifndef GPULAB_LAB_H
#define GPULAB_LAB_H

#include "base/chunk.h"
#include "base/number.h"
#include "base/program.h"
#include "base/result_file.h"
#include "device/buffer.h"
#include "device/cuda_check.h"
#include "device/gpu.h"
#include "problem/cases.h"
#include "problem/compare.h"
#include "problem/elements.h"
#include "problem/inputs.h"
#include "problem/model.h"

/* ---- Two parameters that most labs have ---- */

/* It is checked around a vector, a warp and a block; then at primes that need many blocks, and many
   chunks. */
#define ANY_SIZE(elements)                                                                   \
    {                                                                                        \
        "size", (elements),                                                                  \
            GPULAB_LIST(1, 2, 3, 5, 31, 32, 33, 255, 257, 1023, 1025, 4099, 65537, 300007,   \
                        3000017),                                                            \
            .is_size = true, .help = "elements, as in 1000000, 1e6, 2^20, 1_000_000 or 64Mi" \
    }
#define ANY_BLOCK(threads)                                                         \
    {                                                                              \
        "block", (threads), GPULAB_LIST(1024, 33, 256, 7),                         \
            .help = "threads a block; cub and tuned choose their own", .max = 1024 \
    }

/* ---- Variants ---- */

/* Each lab gives the type of its launchers the name variant_launcher. A row's KERNEL() takes only a
   function of that type, and launcher_of() gives it back as one, so the compiler checks both ends.
 */
typedef void stored_launcher(void);
#define KERNEL(launcher) \
    .kernel = _Generic(&(launcher), variant_launcher * : (stored_launcher *)(launcher))
#define launcher_of(work) ((variant_launcher *)(work)->kernel)

/* For a row whose run() calls its launchers by name: the one that a build may lack. */
#define NEEDS_KERNEL(launcher) .named_kernel = (stored_launcher *)(launcher)

/* What a variant works on. Arrays and parameters are in the problem's order. */
struct work {
    const size_t *parameters;
    const struct gpulab_task *task;
    size_t size;    /* the parameter of that name, if the lab has it */
    unsigned block; /* likewise */
    void **host;    /* pageable or pinned, as the variant's row asks */
    void **device;
    const struct gpu *gpu;
    cudaStream_t stream; /* work that is timed with events goes here */
    stored_launcher *kernel;
    bool is_timed;             /* false under --check */
    void *state;               /* the variant's own, from setup() */
    const struct route *route; /* from race_routes() */
    const char *choice;        /* what it decided, in words */
    size_t extra_bytes;        /* of device memory that setup() took, where that is the lesson */
};

/* One of several ways to do a variant's work, with a number or two to tune. */
struct route {
    void (*run)(const struct work *work, const struct route *route);
    size_t chunks;
    unsigned blocks;
    const char *description;
};

/* For setup(): tries each route, and keeps the quickest for run_fastest_route(). */
void race_routes(struct work *work, const struct route routes[], size_t count);
void run_fastest_route(const struct work *work);

/* The ceiling of a round trip: its arrays over the link, by the fastest route that there is. */
const char *create_copies(struct work *work);
void destroy_copies(struct work *work);

/* For a reference() whose work would take a CPU minutes. If the work is that large and there is a
   real GPU, it copies the inputs there, calls `compute` on those arrays, brings the outputs back
   and returns true. */
bool reference_on_gpu(const struct gpulab_problem *problem, const struct gpulab_settings *settings,
                      void *const arrays[],
                      void (*compute)(const struct gpulab_settings *settings,
                                      void *const device[]));

/* Common values of a row's role, input and output. A row in ROLE_CEILING moves the arrays and
   computes nothing: it is a limit, and does not compete. COPIES_ONLY is all of such a row. */
#define DEVICE_TO_DEVICE .input = ON_DEVICE, .output = ON_DEVICE
#define PINNED_TO_PINNED .input = IN_PINNED, .output = IN_PINNED
#define PAGEABLE_TO_PAGEABLE .input = IN_PAGEABLE, .output = IN_PAGEABLE
#define COPIES_ONLY                                                                           \
    .role = ROLE_CEILING, PINNED_TO_PINNED, .run = run_fastest_route, .setup = create_copies, \
    .teardown = destroy_copies
#define ON_CPU .role = ROLE_CPU, PAGEABLE_TO_PAGEABLE

struct trace;

/* One bar of a timeline: `lane` was busy with `what` from `start` to `end`. */
void trace_add(struct trace *trace, size_t lane, const char *what, double start, double end);

struct variant {
    const char *name;
    unsigned experiments; /* bit n: it takes part in the lab's nth experiment */
    const char *summary;
    enum role role;
    /* Where the data starts, and where the result must end. Events time the GPU alone, so under
       them the result ends on the device. */
    enum place input, output;
    /* A GPU variant sets one. It is null in a build that lacks it, and the variant is skipped. */
    stored_launcher *kernel, *named_kernel;

    /* Does the work. A result on the host must be there when run(), or else wait(), returns. */
    void (*run)(const struct work *work);

    /* The rest is optional. A slow variant is not run with any size above its largest; it is
       compared with the others at that size instead. */
    size_t largest_size;
    int only_capability; /* as in 90, for a kernel with instructions that no other GPU has */
    bool calls_cublas;
    void (*wait)(const struct work *work);
    const char *(*setup)(struct work *work); /* not timed; returns NULL, or a reason to skip */
    void (*teardown)(struct work *work);
    void (*trace)(const struct work *work, struct trace *trace);
    cudaError_t (*blocks_per_sm)(unsigned block, int *blocks);
};

/* ---- Experiments ---- */

enum timer {
    TIMER_EVENTS,    /* the GPU's time for what run() puts on work->stream */
    TIMER_TO_RESULT, /* the host's time for run() and wait(); CPU variants always have this */
    TIMER_TO_RETURN, /* the host's time for run() alone */
    TIMER_CYCLES     /* what the experiment's cycles() says after run() */
};

enum ceiling_kind {
    CEILING_NONE,
    CEILING_DEVICE, /* the memory's peak or the arithmetic's, whichever the task reaches first */
    CEILING_LINK    /* the experiment's variant in ROLE_CEILING */
};

/* An experiment's figures, for drawing conclusions. */
struct outcome;
double outcome_median(const struct outcome *outcome, const char *variant); /* 0 if it has none */
size_t outcome_extra_bytes(const struct outcome *outcome, const char *variant);
PRINTF_LIKE(2, 3) void outcome_say(struct outcome *outcome, const char *format, ...);

enum trace_chart { TRACE_NONE, TRACE_PHASES, TRACE_TIMELINE, TRACE_BLOCKS };

struct experiment {
    const char *name;
    const char *title;
    const char *explanation; /* how to read its figures */
    enum timer timer;
    enum ceiling_kind ceiling;
    /* Places on the report's roofline a problem whose operations are too few to be its limit. */
    double operations_per_element;
    enum trace_chart trace_chart;
    bool headline; /* on the report's scoreboard; if none of a lab's is, its first goes there */
    const char *beside; /* an earlier experiment whose times stand in this one's table too */
    double (*cycles)(const struct work *work);
    void (*conclude)(struct outcome *outcome); /* adds to what its ceiling already says */

    /* Optional: a second table, with this value, unless the user gives the parameter. */
    struct {
        size_t parameter, value;
    } also;

    /* Optional: a problem other than the lab's. Its parameters are the first few of the lab's, in
       the same order, and may have other defaults and check values. */
    const struct gpulab_problem *problem;
};

/* A curve that the report shows. Any other parameter can be swept too, with every variant. */
struct sweep {
    unsigned experiments;
    struct sweep_range range;
    const char *variants; /* separated by commas */
    const char *explanation;
};

/* ---- The lab ---- */

struct lab {
    const char *name;
    const char *title;
    const char *question;
    const char *examples; /* for --help */
    int order;            /* its place in the course, and in the report */
    struct gpulab_problem problem;

    /* Each table ends with an empty row. */
    const struct experiment *experiments;
    const struct variant *variants;
    const struct sweep *sweeps;

    /* Optional: the largest size that the simulator checks, where a million is slow. */
    size_t largest_simulated;

    /* Optional: the sample that the lab mirrors. A plain run starts with it. */
    void (*sample)(const struct gpulab_settings *settings, const struct gpu *gpu);

    /* Optional: the sample's own command line, which replaces the whole run. */
    const char *sample_usage;
    void (*sample_command)(const struct lab *lab, struct gpulab_settings settings, int device,
                           size_t count, char *const arguments[]);
};

int lab_main(const struct lab *lab, int argc, char **argv);

/* For sample_command(): opens the GPU and makes sure that the work fits, or exits saying why. */
struct gpu lab_require_gpu(const struct lab *lab, const struct gpulab_settings *settings,
                           int device, const char *size_argument);

#endif
