/* The host side of each variant. main.c has the table that says which is which. */
#ifndef GPULAB_ATTENTION_VARIANTS_H
#define GPULAB_ATTENTION_VARIANTS_H

#include "attention.h"
#include "lab/lab.h"

typedef attention_launcher variant_launcher;

enum { M, N, K, HEADS, CAUSAL };         /* the parameters; softmax has the first two */
enum { SCORES, WEIGHTS };                /* softmax's arrays */
enum { QUERIES, KEYS, VALUES, RESULTS }; /* attention's */

/* softmax.c */
extern const struct gpulab_problem softmax_problem;
union attention_work softmax_of(const size_t values[], void *const arrays[]);

/* attention.c */
extern const struct gpulab_problem attention_problem;
union attention_work attention_of(const size_t values[], void *const arrays[]);
size_t keys_seen(const struct attention *work, size_t query);

/* unfused.c */
const char *allocate_scores(struct work *work);
void free_scores(struct work *work);

/* cpu.c */
void run_softmax_cpu(const struct work *work);
void run_softmax_cpu_threads(const struct work *work);
void run_attention_cpu(const struct work *work);
void run_attention_cpu_threads(const struct work *work);

#endif
