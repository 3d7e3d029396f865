#include "read/member_name.h"

#include <glib.h>

static bool matches(const char *path, const char *pattern)
{
    g_autofree char *name = g_path_get_basename(path);
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool fw_member_name_is_of_other_file(const char *path)
{
    return matches(path, "^\\._|^\\.DS_Store$|^readme(\\.txt)?$|\\.(md|rst|html?|svg|sh)$");
}

bool fw_member_name_is_of_profile(const char *path)
{
    return matches(path, "\\.(folded|collapsed|perf|cpuprofile|heapprofile|jfr|pprof|pb|pstats?|"
                         "pyisession|austin|mojo|xhprof|"
                         "speedscope\\.json)(\\.(txt|gz|zst|xz|bz2|lz4))*$");
}
