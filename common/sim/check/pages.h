/* What is remembered of global memory from one piece of work to the next, a page at a time: which
   bytes have been written, and who has used them that queued work need not wait for. */
#ifndef GPULAB_SIM_PAGES_H
#define GPULAB_SIM_PAGES_H

#include "notes.h"

enum { PAGE_BYTES = 4096, PAGE_WORDS = PAGE_BYTES / 64 };

/* The bytes of a page that one line of some work has used in one way. */
struct footprint {
    struct footprint *next;
    uint64_t work;
    const char *name; /* NULL for the host */
    site where;
    enum record_kind kind;
    uint64_t bytes[PAGE_WORDS];
};

struct page {
    bool is_all_written;
    atomic_bool is_locked;
    uint64_t *written; /* if only a part is */
    struct footprint *footprints;
    struct visit *visit; /* the running launch's */
};

struct region_history {
    size_t page_count, unwritten_pages; /* the second counts those that are only partly written */
    _Atomic uint64_t guess; /* a try's number, and in the lower half its use; see guesses.h */
    struct taint_map taints;
    struct pool pool;
    struct page pages[];
};

/* Any core may call these three. */
struct region_history *start_history(struct region *region);

static inline struct region_history *history_of(struct region *region)
{
    struct region_history *const history = __atomic_load_n(&region->history, __ATOMIC_ACQUIRE);
    return history ? history : start_history(region);
}

static inline struct page *page_at(struct region *region, size_t offset)
{
    return &history_of(region)->pages[offset / PAGE_BYTES];
}

/* `offset` is any in the page. */
size_t page_length(const struct region *region, size_t offset);
void mark_page_written(struct region *region, size_t offset, const uint64_t bytes[PAGE_WORDS]);
void mark_page_unwritten(struct region *region, size_t offset, const uint64_t bytes[PAGE_WORDS]);

/* A copy that lasts for ever. The same text gives the same pointer. */
const char *lasting_name(const char *name);

bool has_footprints(void);
bool follows_footprint(const struct work *work, const struct footprint *footprint);

/* The first that `work` does not follow, and that these bytes conflict with; or NULL. */
const struct footprint *find_rival(const struct work *work, const struct page *page,
                                   enum record_kind kind, size_t at, size_t bytes);

/* "cudaMemset, in another stream, writes at mine.cu:3.", and the remedy. */
struct words rival_words(const struct work *work, const struct footprint *rival);

/* The set to add the bytes to. Once they are all there, call the second. */
uint64_t *footprint_bytes(const struct work *work, struct page *page, site where,
                          enum record_kind kind);
void drop_covered_footprints(const struct work *work, struct page *page);

#endif
