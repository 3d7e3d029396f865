#include "base/redact.h"

#include <glib.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>

#define SLASH "(?:/|\\\\{1,2})"

/* Where a path can start. "src/home/" and "GET /home/" are somebody's code, not their folder. */
#define PATH_START                                                                                 \
    "(?:(?:/@fs|/absolute)\\K|(?<![\\w./\\\\%)\\]}~-]|GET |POST |PUT |DELETE |PATCH )"             \
    "(?:[\\w+-]+://(?=/)|file://)?)"

/* What may lead to the folder of all homes. */
#define MOUNT                                                                                      \
    "(?:(?:\\.\\./)*\\.\\.|_|/proc/\\d+/root|/System/Volumes/Data|/Volumes/[^/]+"                  \
    "|\\\\\\\\wsl[\\w.$]*\\\\[\\w.-]+"                                                             \
    "|/(?:cluster|data|export|gpfs|host|local|lustre|mnt|net|nfs|scratch|usr|var))"

#define DRIVE "(?:(?:\\\\\\\\\\?\\\\|/)?[a-z](?::|%3a)|(?:/mnt|/cygdrive)?/[a-z])"

/* A name on Windows may have spaces. A last word with a dot in it is a file, not a home. */
#define LAST_WORD "[\\w-]+(?![\\w.-])"
#define WINDOWS_HOME                                                                               \
    "(?i:" DRIVE SLASH "(?:Users|Documents(?: |%20)and(?: |%20)Settings)" SLASH                    \
    "(?:[^/\\\\:]+(?=[/\\\\])|" LAST_WORD "))"
#define UNIX_HOME                                                                                  \
    "(?:" MOUNT "?" SLASH "(?:home[s\\d]?|Users)|" MOUNT "/users)" SLASH                           \
    "(?:[^/\\\\\\s:]+(?=[/\\\\])|" LAST_WORD ")|/root(?=/)"

static GRegex *home_regex;

static void compile(void)
{
    home_regex = g_regex_new(PATH_START "(?:" WINDOWS_HOME "|" UNIX_HOME ")", G_REGEX_RAW, 0, NULL);
}

/* Most texts name no such folder, and matching is slow. */
static bool may_have_home(const char *text)
{
    static const char *const folders[] = {"home", "users", "root/", "documents"};
    for (const char *slash = text; (slash = strpbrk(slash, "/\\")); slash++)
        for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
            if ((slash[1] | ' ') == *folders[i] &&
                g_ascii_strncasecmp(slash + 1, folders[i], strlen(folders[i])) == 0)
                return true;
    return false;
}

/* The text between two homes. After a home on Windows, "\acme\app.js" becomes "/acme/app.js". */
static void append_between(GString *to, const char *start, const char *end)
{
    bool is_windows = to->len > 0 && *start == '\\';
    for (const char *at = start; at < end; at++)
        if (!is_windows || *at != '\\')
            g_string_append_c(to, *at);
        else if (at[1] != '\\')
            g_string_append_c(to, '/');
}

void fw_redact_homes(char *text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!may_have_home(text))
        return;
    pthread_once(&once, compile);

    g_autoptr(GString) result = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const char *rest = text;
    g_regex_match(home_regex, text, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int start = 0;
        int end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        append_between(result, rest, text + start);
        g_string_append_c(result, '~');
        rest = text + end;
    }
    append_between(result, rest, rest + strlen(rest));
    memcpy(text, result->str, result->len + 1);
}
