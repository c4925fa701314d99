/* From the bytes of a result file to a run. */
#ifndef GPULAB_RESULTS_READER_H
#define GPULAB_RESULTS_READER_H

#include "results/run.h"

#include <jansson.h>

enum { LARGEST_FILE_BYTES = 16 << 20 };

/* Returns the run, or NULL with the cause and its place in *fault. */
struct run *read_run(const char *bytes, size_t length, const char **fault);

/* The same in two steps. The first is most of the work, and several threads may be in it at once.
   The bytes must outlive the second, and the caller releases `json`. */
struct parsed {
    const char *text;
    size_t length;
    json_t *json;
    json_error_t error;
};

struct parsed parse_file(const char *bytes, size_t length);
struct run *understand(const struct parsed *parsed, const char **fault);

/* Past the byte-order mark that Windows programs put first, if there is one. */
const char *skip_byte_order_mark(const char *bytes, size_t length);

#endif
