#include "read/formats/dumps/text.h"

#include "base/limits.h"

#define LONGEST_BANNER FW_MIB
#define NO_BREAK_SPACE "\xc2\xa0"

fw_recognition fw_dump_probe(fw_head head, fw_sign_fn *is_sign)
{
    if (head.bytes.size > LONGEST_BANNER)
        return FW_NO;
    fw_slice text = fw_head_lines(head);
    fw_slice line = fw_slice_head(text, 0);
    for (fw_slice next; fw_slice_next_line(&text, &next);) {
        if (next.size == 0)
            continue;
        if (is_sign(line, next))
            return FW_YES;
        line = next;
    }
    return is_sign(line, text) ? FW_YES : FW_NEED_MORE;
}

/* An escape is as in "ESC[33mmain ESC[m". */
fw_slice fw_dump_plain(fw_slice line, GString *buffer)
{
    if (!memchr(line.data, '\033', line.size) && !memchr(line.data, NO_BREAK_SPACE[0], line.size))
        return line;
    g_string_truncate(buffer, 0);
    while (line.size > 0) {
        size_t size = 0;
        if (fw_slice_strip_prefix(&line, NO_BREAK_SPACE))
            g_string_append_c(buffer, ' ');
        else if (fw_slice_strip_prefix(&line, "\033["))
            while (size < line.size && !g_ascii_isalpha(line.data[size++]))
                continue;
        else
            g_string_append_c(buffer, line.data[size++]);
        line = fw_slice_from(line, size);
    }
    return fw_slice_trim_end(fw_slice_of_buffer(buffer));
}

int fw_dump_take_line(fw_slice *place)
{
    fw_slice digits = fw_slice_after_last(*place, ':');
    double line = 0;
    if (digits.size == place->size || !fw_slice_is_digits(digits) ||
        !fw_slice_to_number(digits, &line))
        return 0;
    place->size -= digits.size + 1;
    return line <= G_MAXINT ? (int)line : 0;
}
