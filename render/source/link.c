#include "source/link.h"

#include "base/redact.h"
#include "base/slice.h"

enum {
    LONGEST_LINK = 500
};

bool fw_is_link_pattern(const char *pattern)
{
    const char *host = strstr(pattern, "://");
    bool is_valid = (g_ascii_strncasecmp(pattern, "http://", strlen("http://")) == 0 ||
                     g_ascii_strncasecmp(pattern, "https://", strlen("https://")) == 0) &&
                    strstr(pattern, "{file}") && !strpbrk(pattern, "<>\"`\\|");
    for (const char *at = pattern; is_valid && *at; at++)
        is_valid = g_ascii_isgraph(*at);
    /* A profile must not choose the host. */
    return is_valid && strcspn(host + strlen("://"), "/?#") < strcspn(host + strlen("://"), "{");
}

fw_links *fw_links_new(fw_pool *pool, const fw_source_settings *settings)
{
    return settings->link
               ? FW_POOL_NEW(pool, fw_links, fw_pool_take(pool, g_strdup(settings->link)),
                             fw_folders_new(pool, settings->folders))
               : NULL;
}

char *fw_link_path(const fw_links *links, const char *file)
{
    const char *found = *file ? fw_folders_find(links->folders, file) : NULL;
    if (!found && (!*file || fw_is_foreign_path(file)))
        return NULL;
    g_autofree char *path = g_strdelimit(g_strdup(found ? found : file), "\\", '/');
    fw_redact_homes(path);
    g_autofree char *plain = g_canonicalize_filename(path + strspn(path, "~/"), "/");
    return g_uri_escape_string(plain + 1, "/", FALSE);
}

char *fw_link_to(const fw_links *links, const char *file, int line)
{
    g_autofree char *path = links ? fw_link_path(links, file) : NULL;
    if (!path)
        return NULL;
    g_autoptr(GString) link = g_string_new(links->pattern);
    const char *fragment = strchr(link->str, '#');
    if (line == 0 && fragment && !strstr(fragment, "{file}"))
        g_string_truncate(link, (gsize)(fragment - link->str));
    g_autofree char *number = g_strdup_printf("%d", MAX(line, 1));
    g_string_replace(link, "{line}", number, 0);
    g_string_replace(link, "{file}", path, 0);
    g_string_replace(link, "(", "%28", 0);
    g_string_replace(link, ")", "%29", 0);
    return link->len <= LONGEST_LINK ? g_strdup(link->str) : NULL;
}
