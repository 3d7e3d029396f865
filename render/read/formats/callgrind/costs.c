#include "read/formats/callgrind/costs.h"

static bool hex_to_number(fw_slice digits, double *number)
{
    *number = 0;
    for (size_t i = 0; i < digits.size; i++)
        *number = *number * 16 + g_ascii_xdigit_value(digits.data[i]);
    return fw_slice_is_hex(digits);
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static fw_slice take_word(fw_slice *text)
{
    size_t size = 0;
    while (size < text->size && !is_blank(text->data[size]))
        size++;
    fw_slice word = fw_slice_head(*text, size);
    while (size < text->size && is_blank(text->data[size]))
        size++;
    *text = fw_slice_from(*text, size);
    return word;
}

static bool to_number(fw_slice word, double *number)
{
    bool is_number = fw_slice_strip_prefix(&word, "0x") ? hex_to_number(word, number)
                                                        : fw_slice_to_number(word, number);
    return is_number && *number <= (double)UINT64_MAX;
}

bool fw_callgrind_take_number(fw_slice *text, double *number)
{
    return to_number(take_word(text), number);
}

static bool move_position(fw_slice word, double *position)
{
    if (fw_slice_is(word, "*"))
        return true;
    int direction = fw_slice_strip_prefix(&word, "+") ? 1 : -fw_slice_strip_prefix(&word, "-");
    double number = 0;
    if (!to_number(word, &number))
        return false;
    *position = direction == 0 ? number : *position + direction * number;
    return true;
}

static bool to_cost(fw_slice word, bool is_xdebug, double *cost)
{
    bool is_negative = fw_slice_strip_prefix(&word, "-");
    *cost = 0;
    if (!fw_slice_is(word, ".") && !to_number(word, cost)) /* old Cachegrind's zero */
        return false;

    /* Xdebug's cost is negative if memory was freed, and may then be printed as unsigned. */
    if (is_xdebug && (is_negative || *cost > (double)INT64_MAX))
        *cost = 0;
    else if (is_negative)
        *cost = -*cost;
    return true;
}

bool fw_callgrind_costs_parse(fw_callgrind_costs *costs, const fw_callgrind_header *header,
                              fw_slice line)
{
    for (int i = 0; i < header->positions; i++) {
        double unused = 0;
        if (!move_position(take_word(&line), i == header->line_at ? &costs->line : &unused))
            return false;
    }
    for (costs->count = 0; line.size > 0; costs->count++) {
        double cost = 0;
        if (costs->count == header->event_count ||
            !to_cost(take_word(&line), header->creator == FW_CALLGRIND_BY_XDEBUG, &cost))
            return false;
        costs->values[costs->count] = cost * header->events[costs->count].scale;
    }
    return true;
}

bool fw_callgrind_has_all_columns(const fw_callgrind_header *header, fw_slice line)
{
    if (line.size == 0 || !fw_callgrind_starts_costs(line.data[0]))
        return false;
    int columns = 0;
    while (take_word(&line).size > 0)
        columns++;
    return columns == header->positions + header->event_count;
}
