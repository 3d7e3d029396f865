#include "read/syntax/json/invalid.h"

enum {
    ESCAPE = 6, /* bytes, as in \ud83d */
    PAIR = 2 * ESCAPE,
};

static bool is_in_word(char letter)
{
    return g_ascii_isalnum(letter) || (letter && strchr("+-.#()", letter)); /* as in "-nan(ind)" */
}

/* The place after `letter`, in a string. One that lacks its closing quote ends with its line. */
static fw_json_place step_in_string(fw_json_place place, char letter)
{
    if (letter == '\n' || (letter == '"' && place != FW_IN_ESCAPE))
        return FW_IN_NOTHING;
    return letter == '\\' && place != FW_IN_ESCAPE ? FW_IN_ESCAPE : FW_IN_STRING;
}

size_t fw_json_pass_invalid(fw_json_place *place, fw_slice text)
{
    size_t size = 0;
    while (size < text.size && *place != FW_IN_NOTHING) {
        if (*place != FW_IN_WORD)
            *place = step_in_string(*place, text.data[size++]);
        else if (is_in_word(text.data[size]))
            size++;
        else
            *place = FW_IN_NOTHING;
    }
    return size;
}

fw_json_position fw_json_advance(fw_json_position at, fw_slice text)
{
    for (size_t i = 0; i < text.size; i++) {
        char letter = at.last = text.data[i];
        if (at.place >= FW_IN_STRING) {
            at.place = step_in_string(at.place, letter);
            at.mark = (char)(at.place == FW_IN_NOTHING ? '"' : at.mark);
        } else if (is_in_word(letter)) {
            size_t size = at.place == FW_IN_WORD ? strnlen(at.word, sizeof at.word - 2) : 0;
            memcpy(at.word + size, (char[]){letter, '\0'}, 2);
            at.place = FW_IN_WORD;
        } else {
            at.mark = (char)(at.place == FW_IN_WORD ? '"' : at.mark);
            at.place = letter == '"' ? FW_IN_STRING : FW_IN_NOTHING;
            at.mark = (char)(letter == '"' || g_ascii_isspace(letter) ? at.mark : letter);
        }
    }
    return at;
}

/* After a whole word or number, the parser has given its token already. */
fw_json_place fw_json_invalid_at(fw_json_position at, char next, bool is_in_array)
{
    static const char *const whole[] = {"true", "false", "null", NULL};
    bool awaits_value = is_in_array ? at.mark == '[' || at.mark == ',' : at.mark == ':';
    bool is_after_word =
        at.place == FW_IN_WORD && (g_ascii_isdigit(at.last) || g_strv_contains(whole, at.word));
    if (!awaits_value || is_after_word)
        return FW_IN_NOTHING;
    return at.place == FW_IN_NOTHING && is_in_word(next) ? FW_IN_WORD : at.place;
}

/* 'H' or 'L' if `text` starts with the escape of a high or a low surrogate; else 0. */
static char half_at(fw_slice text)
{
    if (text.size < ESCAPE || !fw_slice_starts(text, "\\u") || g_ascii_tolower(text.data[2]) != 'd')
        return 0;
    int digit = g_ascii_xdigit_value(text.data[3]);
    return (char)(digit >= 0xc ? 'L' : digit >= 8 ? 'H' : 0);
}

static bool is_pair_at(fw_slice text)
{
    return half_at(text) == 'H' && half_at(fw_slice_from(text, ESCAPE)) == 'L';
}

size_t fw_json_whole_escapes(fw_slice text)
{
    size_t at = 0;
    while (at + PAIR <= text.size)
        at += text.data[at] != '\\'                 ? 1
              : is_pair_at(fw_slice_from(text, at)) ? PAIR
              : text.data[at + 1] == 'u'            ? ESCAPE
                                                    : 2;
    return at;
}

fw_slice fw_json_mend_surrogates(fw_slice text, GString *copy)
{
    bool is_copied = false;
    for (size_t at = 0; at < text.size;) {
        const char *found = memchr(text.data + at, '\\', text.size - at);
        if (!found)
            break;
        at = (size_t)(found - text.data);
        bool is_pair = is_pair_at(fw_slice_from(text, at));
        if (half_at(fw_slice_from(text, at)) && !is_pair) {
            text = is_copied ? text : fw_slice_copy_to(copy, text);
            is_copied = true;
            g_string_overwrite_len(copy, at + 2, "fffd", 4);
        }
        at += is_pair ? PAIR : 2;
    }
    return text;
}
