#include "device/power.h"

#include "base/program.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { NVML_SUCCESS = 0, NVML_CLOCK_SM = 1 };

/* The counter moves in steps, 20 to 100 ms apart. Read at any two moments it could be out by a
   whole step, so the window starts on one step and ends on another. */
enum { WINDOW_MS = 180, LONGEST_STEP_MS = 500, POLL_US = 1000 };

/* NVML numbers the cards in its own order, so only the UUID tells which is ours. */
static void write_nvml_name(char *name, const struct gpu *gpu)
{
    name += sprintf(name, "GPU");
    for (size_t i = 0; i < sizeof gpu->uuid; i++) {
        const bool starts_group = i == 0 || i == 4 || i == 6 || i == 8 || i == 10;
        name += sprintf(name, "%s%02x", starts_group ? "-" : "", gpu->uuid[i]);
    }
}

/* C has no cast from dlsym's pointer to a function's, so the bytes are copied. */
static bool find_function(void *library, const char *name, void *function)
{
    void *const address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

bool power_meter_open(struct power_meter *meter, const struct gpu *gpu)
{
    int (*start)(void) = NULL;
    int (*find_device)(const char *uuid, struct nvmlDevice_st **device) = NULL;
    char name[sizeof "GPU-01234567-0123-0123-0123-0123456789ab"];
    write_nvml_name(name, gpu);
    unsigned long long millijoules = 0;

    void *const library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    if (library)
        find_function(library, "nvmlDeviceGetClockInfo", &meter->read_clock);
    return library && find_function(library, "nvmlInit_v2", &start) &&
           find_function(library, "nvmlDeviceGetHandleByUUID", &find_device) &&
           find_function(library, "nvmlDeviceGetTotalEnergyConsumption",
                         &meter->read_millijoules) &&
           start() == NVML_SUCCESS && find_device(name, &meter->device) == NVML_SUCCESS &&
           meter->read_millijoules(meter->device, &millijoules) == NVML_SUCCESS;
}

struct counter_step {
    unsigned long long millijoules;
    double ms;
};

static bool read_counter(const struct power_meter *meter, struct counter_step *step)
{
    const int status = meter->read_millijoules(meter->device, &step->millijoules);
    step->ms = now_ms();
    return status == NVML_SUCCESS;
}

static bool await_next_step(const struct power_meter *meter, struct counter_step *step)
{
    const struct counter_step last = *step;
    while (step->millijoules == last.millijoules) {
        usleep(POLL_US);
        if (step->ms - last.ms > LONGEST_STEP_MS || !read_counter(meter, step))
            return false;
    }
    return step->millijoules > last.millijoules;
}

struct counter_watch {
    const struct power_meter *meter;
    double watts;
    unsigned clock_mhz;
    atomic_bool done;
};

/* In a thread of its own, because one call of the work may outlast several steps. */
static void *watch_counter(void *context)
{
    struct counter_watch *const watch = context;
    struct counter_step first;
    bool counting = read_counter(watch->meter, &first) && await_next_step(watch->meter, &first);
    struct counter_step last = first;
    while (counting && last.ms - first.ms < WINDOW_MS)
        counting = await_next_step(watch->meter, &last);
    if (counting)
        watch->watts = (double)(last.millijoules - first.millijoules) / (last.ms - first.ms);
    const struct power_meter *const meter = watch->meter;
    if (!counting || !meter->read_clock ||
        meter->read_clock(meter->device, NVML_CLOCK_SM, &watch->clock_mhz) != NVML_SUCCESS)
        watch->clock_mhz = 0;
    watch->done = true;
    return NULL;
}

struct power_reading power_measure(const struct power_meter *meter,
                                   void (*work)(const void *context), const void *context)
{
    struct counter_watch watch = {.meter = meter};
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, watch_counter, &watch) != 0)
        return (struct power_reading){0, 0, 0};
    const double start = now_ms();
    double calls = 0;
    do {
        work(context);
        calls++;
    } while (!watch.done);
    const double seconds = (now_ms() - start) / 1e3;
    pthread_join(watcher, NULL);
    return (struct power_reading){watch.watts, watch.watts * seconds / calls, watch.clock_mhz};
}
