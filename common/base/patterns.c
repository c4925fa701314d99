#include "base/patterns.h"

#include "base/output.h"

#include <regex.h>
#include <string.h>

enum { MOST_GROUPS = 10 };

struct pattern_search {
    regex_t pattern;
    const char *text;
    regoff_t next, length;
    regmatch_t groups[MOST_GROUPS];
};

static void search_start(struct pattern_search *search, const char *text, const char *pattern)
{
    *search = (struct pattern_search){.text = text, .length = (regoff_t)strlen(text)};
    if (regcomp(&search->pattern, pattern, REG_EXTENDED | REG_NEWLINE) != 0)
        fail(STATUS_SYSTEM, "cannot search for %s", pattern);
}

static bool search_on(struct pattern_search *search)
{
    regmatch_t groups[MOST_GROUPS] = {{search->next, search->length}};
    if (search->next > search->length ||
        regexec(&search->pattern, search->text, MOST_GROUPS, groups, REG_STARTEND) != 0)
        return false;
    memcpy(search->groups, groups, sizeof groups);
    search->next = search->groups[0].rm_eo + (search->groups[0].rm_eo == search->groups[0].rm_so);
    return true;
}

static const char *found_group(const struct pattern_search *search, size_t group)
{
    const regmatch_t found = search->groups[group];
    return found.rm_so < 0
               ? ""
               : keep_text("%.*s", (int)(found.rm_eo - found.rm_so), search->text + found.rm_so);
}

const char *first_match(const char *text, const char *pattern, size_t group)
{
    struct pattern_search search;
    search_start(&search, text, pattern);
    const char *const found = search_on(&search) ? found_group(&search, group) : NULL;
    regfree(&search.pattern);
    return found;
}

bool has_match(const char *text, const char *pattern)
{
    return first_match(text, pattern, 0) != NULL;
}

struct list all_matches(const char *text, const char *pattern, size_t group)
{
    struct list found = {0};
    struct pattern_search search;
    for (search_start(&search, text, pattern); search_on(&search);)
        list_add(&found, found_group(&search, group));
    regfree(&search.pattern);
    return found;
}

const char *with_matches_replaced(const char *text, const char *pattern, size_t group,
                                  const char *replacement)
{
    struct draft draft;
    draft_open(&draft);
    struct pattern_search search;
    regoff_t copied = 0;
    for (search_start(&search, text, pattern); search_on(&search);) {
        const regmatch_t found = search.groups[group];
        fprintf(draft.stream, "%.*s%s", (int)(found.rm_so - copied), text + copied, replacement);
        copied = found.rm_eo;
    }
    regfree(&search.pattern);
    fputs(text + copied, draft.stream);
    draft_close(&draft);
    return keep_string(draft.bytes);
}

const char *literal_pattern(const char *text)
{
    char *const pattern = keep(2 * strlen(text) + 1);
    for (char *next = pattern; *text; *next++ = *text++)
        if (strchr("\\^$.[|()*+?{", *text))
            *next++ = '\\';
    return pattern;
}

struct list split_at(const char *text, const char *separators)
{
    struct list pieces = {0};
    char *rest = keep_text("%s", text);
    for (const char *piece; (piece = strsep(&rest, separators));)
        if (*piece)
            list_add(&pieces, piece);
    return pieces;
}
