#include "pages.h"

#include "bits.h"

#include <stdlib.h>
#include <string.h>

static struct page **marked_pages; /* those with footprints */
static size_t marked_count;
static struct footprint *spare_footprints;

struct region_history *start_history(struct region *region)
{
    const size_t count = region->bytes / PAGE_BYTES + 1;
    struct region_history *const made =
        allocate_zeros(1, sizeof *made + count * sizeof *made->pages);
    made->page_count = count;
    made->unwritten_pages =
        region->starts_defined ? 0 : (region->bytes + PAGE_BYTES - 1) / PAGE_BYTES;
    made->taints.pool = &made->pool;
    for (size_t i = 0; i < count; i++)
        made->pages[i].is_all_written = region->starts_defined;
    struct region_history *other = NULL;
    if (__atomic_compare_exchange_n(&region->history, &other, made, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE))
        return made;
    free(made); /* another core was quicker */
    return other;
}

size_t page_length(const struct region *region, size_t offset)
{
    const size_t left = region->bytes - offset / PAGE_BYTES * PAGE_BYTES;
    return left < PAGE_BYTES ? left : PAGE_BYTES;
}

void mark_page_written(struct region *region, size_t offset, const uint64_t bytes[PAGE_WORDS])
{
    struct page *const page = page_at(region, offset);
    const size_t length = page_length(region, offset);
    if (page->is_all_written)
        return;
    uint64_t all[PAGE_WORDS];
    uint64_t missing = 0;
    for (size_t word = 0; word < PAGE_WORDS; word++) {
        all[word] = bytes[word] | (page->written ? page->written[word] : 0);
        missing |= word * 64 < length ? ~all[word] & bits_in_word(word, 0, length) : 0;
    }
    page->is_all_written = !missing;
    region->history->unwritten_pages -= !missing;
    if (missing) {
        page->written =
            memcpy(page->written ? page->written : resize(NULL, 1, sizeof all), all, sizeof all);
    } else if (page->written) {
        free(page->written);
        page->written = NULL;
    }
}

void mark_page_unwritten(struct region *region, size_t offset, const uint64_t bytes[PAGE_WORDS])
{
    struct page *const page = page_at(region, offset);
    uint64_t left[PAGE_WORDS];
    for (size_t word = 0; word < PAGE_WORDS; word++)
        left[word] = ~bytes[word] & (page->is_all_written ? UINT64_MAX
                                     : page->written      ? page->written[word]
                                                          : 0);
    region->history->unwritten_pages += page->is_all_written;
    page->is_all_written = false;
    free(page->written);
    page->written = NULL;
    if (count_bits(left, 0, page_length(region, offset)))
        mark_page_written(region, offset, left);
}

bool has_footprints(void)
{
    return marked_count > 0;
}

bool follows_footprint(const struct work *work, const struct footprint *footprint)
{
    return !work->follows || footprint->work == work->number ||
           (footprint->work != work->overlapped && work->follows(work, footprint->work));
}

const struct footprint *find_rival(const struct work *work, const struct page *page,
                                   enum record_kind kind, size_t at, size_t bytes)
{
    for (const struct footprint *other = page->footprints; other; other = other->next)
        if ((kind_writes(kind) || kind_writes(other->kind)) &&
            !(kind_is_strong(kind) && kind_is_strong(other->kind)) &&
            count_bits(other->bytes, at, bytes) && !follows_footprint(work, other))
            return other;
    return NULL;
}

struct words rival_words(const struct work *work, const struct footprint *rival)
{
    if (rival->name && rival->work == work->overlapped)
        return words("%.100s %s at %s. This launch may overlap that one. Call "
                     "cudaGridDependencySynchronize() before using what that kernel uses.",
                     rival->name, kind_writes(rival->kind) ? "writes" : "reads",
                     source_line(rival->where).text);
    return words("%.100s%s %s at %s. %s", rival->name ? rival->name : "the host",
                 rival->name ? ", in another stream," : "",
                 kind_writes(rival->kind) ? "writes" : "reads", source_line(rival->where).text,
                 rival->name
                     ? "Streams do not wait for each other. Put both in one stream, or record an "
                       "event after the first and call cudaStreamWaitEvent before the second."
                     : "The host did not wait: a launch or an asynchronous copy only queues its "
                       "work. Synchronise the stream or the device before using the memory.");
}

const char *lasting_name(const char *name)
{
    static struct hash_table names;
    if (!name)
        return NULL;
    void **const slot = table_slot(&names, name, strlen(name));
    return *slot ? *slot : (*slot = pool_text(&names.keys, name, strlen(name)));
}

uint64_t *footprint_bytes(const struct work *work, struct page *page, site where,
                          enum record_kind kind)
{
    static struct pool pool;
    for (struct footprint *own = page->footprints; own && own->work == work->number;
         own = own->next)
        if (own->where == where && own->kind == kind)
            return own->bytes;
    if (!page->footprints)
        APPEND(marked_pages, marked_count, page);
    struct footprint *const made =
        spare_footprints ? spare_footprints : pool_take(&pool, sizeof *made);
    spare_footprints = made->next;
    *made = (struct footprint){page->footprints, work->number, lasting_name(work->name), where,
                               .kind = kind};
    page->footprints = made;
    return made->bytes;
}

static void drop_footprint(struct footprint **link)
{
    struct footprint *const dropped = *link;
    *link = dropped->next;
    dropped->next = spare_footprints;
    spare_footprints = dropped;
}

/* Whatever would race with the old one would race with this too. */
static bool covers(const struct footprint *own, const struct footprint *old)
{
    uint64_t beyond = 0;
    for (size_t word = 0; word < PAGE_WORDS; word++)
        beyond |= old->bytes[word] & ~own->bytes[word];
    return !beyond && (own->kind == old->kind || own->kind == WRITE);
}

void drop_covered_footprints(const struct work *work, struct page *page)
{
    for (struct footprint *own = page->footprints; own && own->work == work->number;
         own = own->next) {
        for (struct footprint **link = &own->next; *link;) {
            if ((*link)->work != work->number && covers(own, *link) &&
                follows_footprint(work, *link))
                drop_footprint(link);
            else
                link = &(*link)->next;
        }
    }
}

void forget_finished_work(void)
{
    while (marked_count > 0) {
        struct page *const page = marked_pages[--marked_count];
        while (page->footprints)
            drop_footprint(&page->footprints);
    }
}

void forget_region(struct region *region)
{
    struct region_history *const history = region->history;
    if (!history)
        return;
    struct page *const end = history->pages + history->page_count;
    size_t kept = 0;
    for (size_t i = 0; i < marked_count; i++)
        if ((uintptr_t)marked_pages[i] - (uintptr_t)history->pages >=
            history->page_count * sizeof *end)
            marked_pages[kept++] = marked_pages[i];
    marked_count = kept;
    for (struct page *page = history->pages; page < end; page++) {
        while (page->footprints)
            drop_footprint(&page->footprints);
        if (page->written)
            free(page->written);
    }
    pool_free(&history->pool);
    free(history);
    region->history = NULL;
}
