#include "model/group.h"

#include "model/names/place.h"
#include "model/names/symbol.h"

static const char *skip_word(const char *at)
{
    while (g_ascii_isalnum(*at) || *at == '_' || *at == '-')
        at++;
    return at;
}

static bool starts_suffix(const char *separator)
{
    return *separator == '.' &&
           fw_symbol_is_suffix(fw_slice_between(separator + 1, skip_word(separator + 1)));
}

/* Whether `separator` is followed by more of a dotted or slashed name. */
static bool continues(const char *separator)
{
    return (*separator == '/' || *separator == '.') && !starts_suffix(separator);
}

/* The end of a Go module's path: "github.com/user/repo" in "github.com/user/repo/sub.Func". */
static const char *skip_repository(const char *host_end)
{
    const char *end = skip_word(host_end + 1);
    return *end == '/' ? skip_word(end + 1) : end;
}

/* "std" in "std::sort", "io/netty" in "io/netty/Pool.run", "runtime" in "runtime.mallocgc". */
static fw_slice leading_package(const char *name)
{
    const char *start = name + strspn(name, "<&*");
    if (start[0] == 'L' && g_ascii_islower(start[1]) && *skip_word(start) == '/')
        start++; /* a JVM type descriptor */
    const char *first = skip_word(start);
    if (first > start && *first == '\\') /* a namespace of PHP's */
        return fw_slice_between(start, first);
    if (!g_ascii_islower(start[strspn(start, "_")]))
        return (fw_slice){0};
    if (first[0] == ':' && first[1] == ':')
        return fw_slice_between(start, first);
    if (!continues(first))
        return (fw_slice){0};

    const char *second = skip_word(first + 1);
    if (!g_ascii_islower(first[1]) || !continues(second))
        return fw_slice_between(start, first);
    return fw_slice_between(start,
                            *first == '.' && *second == '/' ? skip_repository(second) : second);
}

/* "app" for "app/codec.py", and "json" for "/usr/lib/python3.11/json/decoder.py". */
static fw_slice python_package(fw_slice path)
{
    const char *installed = fw_slice_find(path, "-packages/");
    const char *standard = fw_slice_find(path, "/lib/python");
    const char *start = installed ? installed : standard ? standard + strlen("/lib/") : NULL;
    if (start && (start = memchr(start, '/', (size_t)(fw_slice_end(path) - start))))
        path = fw_slice_between(start + 1, fw_slice_end(path));
    else if (fw_slice_starts(path, "/") || fw_slice_starts(path, "~") || fw_slice_find(path, ":"))
        path = fw_slice_file_name(path);
    fw_slice_strip_prefix(&path, "<frozen ");
    return fw_slice_between(path.data, MIN(skip_word(path.data), fw_slice_end(path)));
}

static fw_slice script_package(const fw_frame *frame)
{
    fw_placed_name place = {.file = fw_slice_of(frame->file)};
    bool has_file = *frame->file || fw_split_place(frame->name, &place);
    return has_file && fw_is_python_file(place.file) ? python_package(place.file) : (fw_slice){0};
}

static fw_slice package_of(const fw_frame *frame)
{
    /* A shared library is a better answer than the namespaces inside it. */
    if (strstr(frame->module, ".so") || strstr(frame->module, ".dylib"))
        return (fw_slice){0};
    fw_slice package = script_package(frame);
    return package.size > 0 ? package : leading_package(frame->name);
}

static bool is_grouped_by_name(fw_kind kind)
{
    return kind == FW_KIND_UNKNOWN || kind == FW_KIND_NATIVE || kind == FW_KIND_JAVA ||
           kind == FW_KIND_JIT || kind == FW_KIND_PYTHON;
}

void fw_frame_group(const fw_frame *frame, GString *group)
{
    g_string_truncate(group, 0);
    if (frame->kind == FW_KIND_THREAD)
        return;
    if (!is_grouped_by_name(frame->kind)) {
        g_string_append(group, fw_kind_name(frame->kind));
        return;
    }

    fw_slice package = package_of(frame);
    if (package.size > 0) {
        g_string_append_len(group, package.data, (gssize)package.size);
        if (frame->kind == FW_KIND_JAVA && !strchr(group->str, '.'))
            g_strdelimit(group->str, "/", '.');
    } else if (*frame->module) {
        /* Without its version, a library keeps its colour across an upgrade. */
        const char *version = strstr(frame->module, ".so");
        g_string_append_len(group, frame->module, version ? version - frame->module : -1);
    } else if (frame->kind == FW_KIND_NATIVE && strstr(frame->name, "::")) {
        g_string_append(group, "C++");
    } else {
        g_string_append(group, fw_kind_name(frame->kind));
    }
}

bool fw_frame_is_library(const fw_frame *frame)
{
    static const char *const prefixes[] = {
        "_",        "std::",    "core::",    "alloc::", "java.",  "java/",
        "jdk.",     "jdk/",     "sun.",      "sun/",    "scala.", "runtime.",
        "runtime/", "reflect.", "net/http.", "<frozen", NULL};
    const fw_kinds kinds = 1 << FW_KIND_KERNEL | 1 << FW_KIND_DEPENDENCY | 1 << FW_KIND_CORE |
                           1 << FW_KIND_INIT | 1 << FW_KIND_V8 | 1 << FW_KIND_CPP |
                           1 << FW_KIND_BUILTIN;
    return fw_kinds_has(kinds, frame->kind) || strstr(frame->module, ".so") ||
           strstr(frame->file, "/lib/python") || strstr(frame->name, "site-packages/") ||
           fw_slice_any(fw_slice_of(frame->name), fw_slice_starts, prefixes);
}
