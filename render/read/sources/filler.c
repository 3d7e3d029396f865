#include "read/sources/filler.h"

/* gdb numbers its frames with the same sign: "#0  main ()". */
static bool starts_comment(fw_slice line)
{
    return line.data[0] == '#' && (line.size == 1 || !g_ascii_isdigit(line.data[1]));
}

bool fw_is_filler(fw_slice piece)
{
    /* The first line may be the end of a comment, and is let off if it is the lesser part. */
    const char *first = memchr(piece.data, '\n', piece.size / 2);
    const char *end = fw_slice_end(piece);
    for (const char *at = first ? first : piece.data; at && at < end;) {
        if (*at == '\0' || g_ascii_isspace(*at))
            at++;
        else if (first && at[-1] == '\n' && starts_comment(fw_slice_between(at, end)))
            at = memchr(at, '\n', (size_t)(end - at));
        else
            return false;
    }
    return true;
}
