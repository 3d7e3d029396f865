/* A file is known by its content: folders get copied, and 1.0 kept no list of what it wrote. */
#include "authorship.h"

#include <glib.h>
#include <sys/stat.h>
#include <zlib.h>

enum {
    WINDOW = 128 << 10 /* bytes that are searched, at one end of a file */
};

typedef struct signature {
    const char *extension;
    const char *start, *end; /* regular expressions over the bytes there; `end` may be NULL */
    const char *witness;     /* if those are weak evidence: a file beside it that must be ours */
} signature;

/* Any one will do. A release that changes these parts of an output must add its own. */
static const signature signatures[] = {
    {".html", .start = "\\A<!DOCTYPE html>\\s<html lang=\"en\" class=\"fw-page\""},
    {".svg", .start = "\\A<\\?xml[^>]*>\\s<svg [^>]* class=\"fw-[0-9a-f]+\""},
    /* With --static, Cairo's own tag and what we add to it. */
    {".svg", .start = "\\A<\\?xml[^>]*>\\s<svg [^>]*xlink\" width=\"[0-9.]+px\"[^>]* role=\"img\" "
                      "aria-label=\"[^\"]*\">\\n<desc>"},
    {".png", .start = "\\A\\x89PNG.{0,99}tEXtSoftware\\x00Flamewright"},
    /* 1.0 did not sign a PNG, but gave it no other chunk than these, and the lightest deflate. */
    {".png", "\\A\\x89PNG.{8}IHDR.{21}pHYs.{17}IDAT.[\\x01-\\x1f]", .witness = "flamegraph.svg"},
    {".pdf", "\\A%PDF", .end = "/Creator \\(Flamewright\\)"},
    /* Cairo 1.18 compresses the creator's name, but not that of our font. */
    {".pdf", "\\A%PDF-1\\.7\\n%\\xb5\\xed\\xae\\xfb", .end = "\\+FlamewrightSans-.*/ObjStm"},
    {".md", "\\A###? .*\\n### Top functions\\n", .witness = "summary.json"},
    {".md", "\\A## .*\\n<details><summary>Top functions</summary>\\n", .witness = "summary.json"},
    {".json", .start = "\\A\\{\\s*\"version\": ?\\d+,\\s*\"format\":.*\"file_total\":"},
    {".xml", .start = "\\A<\\?xml[^>]*>\\s<testsuites name=\"flamewright\""},
    /* A sample type whose name and unit are followed by our own field 1000. */
    {".pb.gz", .start = "\\A\\x32\\x00.*?\\x0a.\\x08.{1,3}\\x10.{1,3}\\xc0\\x3e"},
};

static bool matches_at(gzFile file, off_t offset, const char *pattern)
{
    g_autofree char *bytes = g_malloc(WINDOW);
    int size = gzseek(file, offset, SEEK_SET) == offset ? gzread(file, bytes, WINDOW) : 0;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    return size > 0 && g_regex_match_full(regex, bytes, size, 0, 0, NULL, NULL);
}

/* zlib undoes gzip, and gives any other file as it is. */
static bool has_pattern(const char *path, const signature *sign)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    gzFile file = gzopen(path, "rbe");
    if (!file)
        return false;
    bool is_found = matches_at(file, 0, sign->start) &&
                    (!sign->end || matches_at(file, MAX(status.st_size - WINDOW, 0), sign->end));
    gzclose(file);
    return is_found;
}

static bool is_signed(const char *path)
{
    for (const signature *s = signatures; s < signatures + G_N_ELEMENTS(signatures); s++)
        if (!s->witness && g_str_has_suffix(path, s->extension) && has_pattern(path, s))
            return true;
    return false;
}

static bool is_witnessed(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    for (const signature *s = signatures; s < signatures + G_N_ELEMENTS(signatures); s++) {
        if (!s->witness || !g_str_has_suffix(path, s->extension))
            continue;
        g_autofree char *witness = g_build_filename(folder, s->witness, NULL);
        if (has_pattern(path, s) && is_signed(witness))
            return true;
    }
    return false;
}

/* Writing to one of these replaces nothing. */
static bool is_stream(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode));
}

bool authorship_is_foreign(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && !is_stream(path) && !is_signed(path) && !is_witnessed(path);
}
