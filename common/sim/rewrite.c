/* Rewrites the CUDA that g++ cannot take, from standard input to standard output:

     kernel<<<grid, block>>>(x)   becomes  sim::configure("kernel", ..., grid, block)(x)
     __shared__ float tile[32];   becomes  static float (&tile)[32] = sim::shared{"tile"};

   The input has been preprocessed, so headers and macros are dealt with and comments are gone.
   No line is added or removed. include/sim/launch.h has the other half. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A word, a literal, or a single other character. */
struct token {
    const char *start;
    int length;
    const char *before, *instead, *after; /* the edits, where not NULL */
};

static const char *text;
static struct token *tokens;
static size_t count;

static void *checked(void *memory)
{
    if (!memory) {
        perror("rewrite");
        exit(3);
    }
    return memory;
}

static bool in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static const char *raw_string_end(const char *quote)
{
    const size_t tag = strcspn(quote + 1, "(");
    const char *at = quote;
    while ((at = strchr(at + 1, ')')))
        if (strncmp(at + 1, quote + 1, tag) == 0 && at[1 + tag] == '"')
            return at + tag + 2;
    return quote + 1;
}

static const char *token_end(const char *at)
{
    if (in_word(*at)) {
        const bool number = isdigit((unsigned char)*at);
        while (in_word(*at) || (number && *at == '\'')) /* 1'000 */
            at++;
        return *at == '"' && at[-1] == 'R' ? raw_string_end(at) : at;
    }
    if (*at != '"' && *at != '\'')
        return at + 1;
    const char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

static void read_tokens(void)
{
    char *input = NULL;
    size_t capacity = 0;
    text = getdelim(&input, &capacity, '\0', stdin) < 0 ? "" : input;
    tokens = checked(calloc(strlen(text) + 1, sizeof *tokens));
    for (const char *at = text; *at;) {
        if (isspace((unsigned char)*at)) {
            at++;
        } else if (*at == '#') { /* a line marker or a pragma */
            at += strcspn(at, "\n");
        } else {
            const char *const end = token_end(at);
            tokens[count++] = (struct token){.start = at, .length = (int)(end - at)};
            at = end;
        }
    }
}

/* These take any index, so that a look before the first token or past the last finds nothing. */
static bool is(size_t i, const char *spelling)
{
    return i < count && (size_t)tokens[i].length == strlen(spelling) &&
           memcmp(tokens[i].start, spelling, strlen(spelling)) == 0;
}

static bool is_any(size_t i, const char *characters)
{
    return i < count && tokens[i].length == 1 && strchr(characters, *tokens[i].start);
}

static bool is_word(size_t i)
{
    return i < count && in_word(*tokens[i].start);
}

static bool is_triple(size_t i, const char *character)
{
    return is(i, character) && is(i + 1, character) && is(i + 2, character);
}

/* The bracket that pairs with the one at `i`, in either direction. */
static size_t partner(size_t i)
{
    static const char brackets[] = "()[]<>{}";
    const size_t which = (size_t)(strchr(brackets, *tokens[i].start) - brackets);
    const char same[] = {brackets[which], '\0'};
    const char other[] = {brackets[which ^ 1], '\0'};
    for (size_t depth = 0; i < count; i = which % 2 ? i - 1 : i + 1) {
        if (is(i, same))
            depth++;
        else if (is(i, other) && --depth == 0)
            return i;
        else if (is_any(i, which % 2 ? ")" : "("))
            i = partner(i); /* within which a < may be a comparison */
        if (i >= count)
            break;
    }
    return count;
}

/* Where an expression such as `space::kernel<float>`, `table[i]` or `(*pointer)` starts. */
static size_t kernel_start(size_t last)
{
    if (is_any(last, "]>"))
        return kernel_start(partner(last) - 1);
    if (is(last, ")"))
        return partner(last);
    if (is(last - 1, "."))
        return kernel_start(last - 2);
    if (is(last - 2, "-") && is(last - 1, ">"))
        return kernel_start(last - 3);
    if (is(last - 2, ":") && is(last - 1, ":"))
        return (is_word(last - 3) && !is(last - 3, "else")) || is(last - 3, ">")
                   ? kernel_start(last - 3)
                   : last - 2;
    return last;
}

/* The tokens on one line, with a space wherever there was any gap. */
static char *spell(size_t first, size_t end)
{
    char *const spelling =
        checked(calloc((size_t)(tokens[end].start - tokens[first].start) + 1, 1));
    for (size_t i = first; i < end; i++) {
        if (i > first && tokens[i].start > tokens[i - 1].start + tokens[i - 1].length)
            strncat(spelling, " ", 2);
        strncat(spelling, tokens[i].start, (size_t)tokens[i].length);
    }
    return spelling;
}

static void rewrite_launch(size_t open)
{
    size_t close = open + 3;
    while (close < count && !is(close, ";") && !(is_triple(close, ">") && is(close + 3, "(")))
        close++;
    const size_t first = kernel_start(open - 1);
    if (first >= open || !is(close, ">"))
        return; /* g++ will say what is wrong */

    char *const kernel = spell(first, open);
    char *middle = NULL;
    if (asprintf(&middle,
                 "(sim_arguments...); }, [](auto sim_reader) -> decltype(sim_reader(%s)) "
                 "{ return sim_reader(nullptr); }, ",
                 kernel) < 0)
        checked(NULL);
    char *start = NULL;
    if (asprintf(&start, " ::sim::configure(R\"(%s)\", [=](auto &...sim_arguments) { ", kernel) < 0)
        checked(NULL);
    free(kernel);

    tokens[first].before = start;
    for (size_t i = 0; i < 3; i++) {
        tokens[open + i].instead = i ? "" : middle;
        tokens[close + i].instead = i ? "" : ")";
    }
}

static void bind_to_shared(size_t name, size_t end)
{
    char *initialiser = NULL;
    if (asprintf(&initialiser, " = ::sim::shared{\"%.*s\"}", tokens[name].length,
                 tokens[name].start) < 0)
        checked(NULL);
    tokens[name].before = "(&";
    tokens[name].after = ")";
    tokens[end].before = initialiser;
}

static void rewrite_shared(size_t keyword)
{
    size_t i = keyword;
    while (is_word(i - 1))
        i--;
    const size_t first = i;
    for (size_t name = keyword; i < count; i++) {
        if (is(i, "__shared__") || is(i, "extern") || is(i, "static")) {
            tokens[i].instead = "";
        } else if (is(i, "alignas") || is(i, "__attribute__")) {
            /* All shared memory is well aligned already. */
            for (const size_t end = partner(i + 1); i <= end && i < count; i++)
                tokens[i].instead = "";
            i--;
        } else if (is_any(i, "([<{")) {
            i = partner(i);
        } else if (is_word(i)) {
            name = i;
        } else if (is_any(i, ",;")) {
            bind_to_shared(name, i);
            if (is(i, ";"))
                break;
        }
    }
    tokens[first].before = "static ";
}

static void write_tokens(void)
{
    const char *written = text;
    for (const struct token *token = tokens; token < tokens + count; token++) {
        if (!token->before && !token->instead && !token->after)
            continue;
        fwrite(written, 1, (size_t)(token->start - written), stdout);
        printf("%s%s%.*s%s", token->before ? token->before : "",
               token->instead ? token->instead : "", token->instead ? 0 : token->length,
               token->start, token->after ? token->after : "");
        written = token->start + token->length;
    }
    fputs(written, stdout);
}

int main(void)
{
    read_tokens();
    for (size_t i = 0; i < count; i++) {
        if (is_triple(i, "<") && !is(i - 1, "operator"))
            rewrite_launch(i);
        else if (is(i, "__shared__"))
            rewrite_shared(i);
    }
    write_tokens();
    return fflush(stdout) == 0 && !ferror(stdout) ? 0 : 3;
}
