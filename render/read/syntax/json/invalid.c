#include "read/syntax/json/invalid.h"

fw_json_invalid fw_json_invalid_of(const char *message)
{
    if (!g_str_has_prefix(message, "lexical error"))
        return FW_INVALID_NONE;
    return strstr(message, "inside") ? FW_INVALID_STRING : FW_INVALID_WORD;
}

static bool is_in_word(char letter)
{
    return g_ascii_isalnum(letter) || (letter && strchr("+-.#()", letter)); /* as in "-nan(ind)" */
}

/* The place after `letter`, in a string. One that lacks its closing quote ends with its line. */
static fw_json_invalid step_in_string(fw_json_invalid place, char letter)
{
    if (letter == '\n' || (letter == '"' && place != FW_INVALID_ESCAPE))
        return FW_INVALID_NONE;
    return letter == '\\' && place != FW_INVALID_ESCAPE ? FW_INVALID_ESCAPE : FW_INVALID_STRING;
}

size_t fw_json_pass_invalid(fw_json_invalid *place, fw_slice text)
{
    size_t size = 0;
    while (size < text.size && *place != FW_INVALID_NONE) {
        if (*place != FW_INVALID_WORD)
            *place = step_in_string(*place, text.data[size++]);
        else if (is_in_word(text.data[size]))
            size++;
        else
            *place = FW_INVALID_NONE;
    }
    return size;
}
