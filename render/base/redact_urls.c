#include "base/redact.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define SPACES " \t\r\n"
#define DIGITS "0123456789"

static void erase(char *start, const char *end)
{
    memmove(start, end, strlen(end) + 1);
}

/* The host of the first URL in a word, or its credentials if it has any; or NULL. */
static char *find_authority(char *word, const char *end)
{
    for (char *at = word; at + 1 < end; at++) {
        bool has_scheme = at - word >= 2 && at[-1] == ':' && g_ascii_isalnum(at[-2]);
        if (at[0] == '/' && at[1] == '/' && (has_scheme || at == word || at[-1] == '('))
            return at + 2;
    }
    return NULL;
}

/*
 * The "@" that ends the credentials, or NULL. People leave "/", "?" and "#" unescaped in a
 * password, which shows as a port that is no number.
 */
static const char *find_credentials_end(const char *authority)
{
    size_t size = strcspn(authority, "/?#" SPACES);
    const char *sign = g_strrstr_len(authority, (gssize)size, "@");
    const char *colon = memchr(authority, ':', size);
    if (!sign && colon && *authority != '[' &&
        colon + 1 + strspn(colon + 1, DIGITS) != authority + size)
        sign = memchr(authority, '@', strcspn(authority, SPACES));
    return sign == authority ? NULL : sign; /* "webpack://@scope/app" has none */
}

/* Whether `at` starts like "key=value" or "key&other". */
static bool is_parameter(const char *at)
{
    const char *end = at;
    while (g_ascii_isalnum(*end) || (*end && strchr("_-.%[]", *end)))
        end++;
    return end > at && (*end == '=' || *end == '&') && end[1] && !strchr("=:)" SPACES, end[1]);
}

/* Whether the text from `word` to `end` ends like "app.js". */
static bool has_extension(const char *word, const char *end)
{
    const char *start = end;
    while (start > word && g_ascii_isalnum(start[-1]))
        start--;
    return start < end && start > word && start[-1] == '.';
}

/* ";jsessionid=1" counts as a query too. */
static char *find_query(char *at, const char *end)
{
    for (; at < end; at++)
        if (*at == '?' || *at == '#' || (*at == ';' && is_parameter(at + 1)))
            return at;
    return NULL;
}

/*
 * The same in a URL without a host: "/cart?id=1" or "app.js?3f9a". It takes more evidence, since
 * Ruby's methods and regular expressions have these characters too.
 */
static char *find_relative_query(char *word, const char *end)
{
    char *mark = find_query(word, end);
    if (!mark || word + strcspn(word, "\\^*|?#;") < mark)
        return NULL;
    bool is_path = word + strcspn(word, "/.?#;") < mark;
    bool is_versioned_file = *mark == '?' && has_extension(word, mark) && g_ascii_isalnum(mark[1]);
    return (is_path && is_parameter(mark + 1)) || is_versioned_file ? mark : NULL;
}

/* A query ends with its word or, if it was left with spaces in it, with its last parameter. */
static char *find_query_end(char *query)
{
    char *last = strrchr(query, '&');
    char *from = last && is_parameter(last + 1) ? last : query;
    return from + strcspn(from, SPACES);
}

/* Where ":12" starts, if the text from `start` to `end` ends like that; else `end`. */
static char *before_number(const char *start, char *end)
{
    char *digits = end;
    while (digits > start && g_ascii_isdigit(digits[-1]))
        digits--;
    return digits < end && digits > start && digits[-1] == ':' ? digits - 1 : end;
}

/* Keeps what belongs to the name around the URL: a line, a column and closing brackets. */
static void erase_query(const char *text, char *query)
{
    char *end = find_query_end(query);
    bool is_in_name = text + strcspn(text, "([{<'\"@?#" SPACES) < query;
    while (is_in_name && strchr(")]}>'\",", end[-1]))
        end--;
    char *column = before_number(query, end);
    char *line = before_number(query, column);
    /* In a URL that stands alone, one number is more likely the query's own: "?host=db:5432". */
    erase(query, is_in_name || line < column ? line : end);
}

static char *end_of_word(char *at)
{
    return at + strcspn(at, SPACES);
}

static void redact_word(const char *text, char *word)
{
    char *first = find_authority(word, end_of_word(word));
    for (char *authority = first; authority;) {
        for (const char *sign; (sign = find_credentials_end(authority));)
            erase(authority, sign + 1);
        authority = find_authority(authority, authority + strcspn(authority, "?#" SPACES));
    }
    char *end = end_of_word(word);
    char *query = find_relative_query(word, first ? first : end);
    if (!query && first)
        query = find_query(first, end);
    if (query)
        erase_query(text, query);
}

void fw_redact_urls(char *text)
{
    if (!strpbrk(text, "?#@;"))
        return;
    for (char *word = text; *word; word += strspn(word, SPACES)) {
        redact_word(text, word);
        word = end_of_word(word);
    }
}
