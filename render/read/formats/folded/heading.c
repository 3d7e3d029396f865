#include "read/formats/folded/heading.h"

bool fw_folded_is_prose(fw_slice text)
{
    if (fw_slice_starts(text, "$ ") || fw_slice_starts(text, "> ") || fw_slice_starts(text, "+ "))
        return true; /* a command, as a terminal, npm or `sh -x` shows it */

    size_t words = 0;
    for (fw_slice rest = text; fw_slice_next_word(&rest).size > 0;)
        words++;
    bool is_code = fw_slice_find(text, "::") || fw_slice_find(text, "(") ||
                   fw_slice_starts(text, "[") || fw_slice_starts(text, "<");
    return fw_folded_is_label(text) || (words >= 3 && !is_code && !g_ascii_islower(text.data[0]));
}

bool fw_folded_is_title(fw_slice text)
{
    static const char *const nouns[] = {
        "attempt", "build",   "iteration", "page", "pass",  "pid",   "profile", "round",
        "run",     "samples", "session",   "test", "total", "trial", "version",
    };
    fw_slice word = fw_slice_last_word(&text);
    /* Alone and in small letters, it is a function. */
    if (word.size == 0 || (fw_slice_trim(text).size == 0 && g_ascii_islower(word.data[0])) ||
        fw_slice_find(text, "::"))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(nouns); i++)
        if (word.size == strlen(nouns[i]) &&
            g_ascii_strncasecmp(word.data, nouns[i], word.size) == 0)
            return true;
    return false;
}
