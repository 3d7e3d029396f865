/* async-profiler's HTML, whose script has one call for each box, parents first. */
#include "read/formats/drawn/drawn.h"
#include "read/formats/folded/frame.h"
#include "read/sources/memory_limit.h"

enum {
    OLD_NATIVE = 4,     /* the type of "all" up to version 2.6 */
    FIRST_SHARED = ' ', /* the character that stands for no shared bytes */
};

typedef struct canvas {
    fw_outline *outline;
    fw_reader *reader;
    GPtrArray *names; /* from version 3 on */
    size_t held;
    GString *text, *unit;
    bool is_in_pool, is_reversed, is_old;
    double scale;
    double level, width; /* of the last box */
} canvas;

/* Takes a string in single quotes off the front. */
static fw_slice take_string(fw_slice *line, GString *text)
{
    g_string_truncate(text, 0);
    size_t at = 1;
    for (; at < line->size && line->data[at] != '\''; at++) {
        at += line->data[at] == '\\' && at + 1 < line->size;
        g_string_append_c(text, line->data[at]);
    }
    *line = fw_slice_from(*line, MIN(at + 1, line->size));
    return fw_slice_of_buffer(text);
}

/* Its first character says how many bytes it shares with the name before. */
static void add_name(canvas *c, fw_slice line)
{
    take_string(&line, c->text);
    if (c->names->len > 0 && c->text->len > 0) {
        const char *previous = g_ptr_array_index(c->names, c->names->len - 1);
        size_t shared = (size_t)MAX((uint8_t)c->text->str[0] - FIRST_SHARED, 0);
        g_string_prepend_len(g_string_erase(c->text, 0, 1), previous,
                             (gssize)strnlen(previous, shared));
    }
    g_ptr_array_add(c->names, g_string_chunk_insert(c->reader->texts, c->text->str));
    if (!fw_held_fits(c->reader->log, c->held += c->text->len + sizeof(char *)))
        fw_log_fail(c->reader->log, 0, "its names need more than the limit of 2 GiB");
}

/* Types become the suffixes that the same profiler writes in folded stacks. */
static void add_box(canvas *c, int type)
{
    static const char *const suffixes[2][8] = {{"_[0]", "_[j]", "_[i]", "", "", "_[k]", "_[1]", ""},
                                               {"_[j]", "_[i]", "_[k]", "", "", "", "", ""}};
    if (c->reader->profile->tree.columns == 0) {
        c->scale = fw_drawn_add_metric(c->reader, fw_slice_of_buffer(c->unit));
        c->is_old = c->names->len == 0 && type == OLD_NATIVE;
    }
    g_string_append(c->text, c->text->len > 0 ? suffixes[c->is_old][type & 7] : "[unknown]");
    fw_frame_id frame = c->level > 0
                            ? fw_folded_frame(c->reader, fw_slice_of_buffer(c->text), false)
                            : FW_ROOT_FRAME;
    if (fw_outline_add(c->outline, (size_t)MIN(c->level, G_MAXINT), frame))
        fw_outline_weigh_total(c->outline, 0, fw_reader_weight(c->reader, c->width) * c->scale);
}

/*
 * Version 2 has `f(level,left,width,type,'name')`. Later ones have `f(key,level,left,width)`, and
 * `u(key,width)` or `n(key,width)` for one level up or the same. A missing width is the last.
 */
static bool read_call(canvas *c, char function, fw_slice arguments)
{
    double numbers[4] = {0};
    size_t count = 0;
    for (; count < G_N_ELEMENTS(numbers) && arguments.size > 0; count++)
        if (!fw_slice_to_number(fw_slice_take_until(&arguments, ","), &numbers[count]))
            return false;
    if (c->names->len == 0) {
        c->level = numbers[0];
        c->width = numbers[2];
        take_string(&arguments, c->text);
        add_box(c, (int)MIN(numbers[3], G_MAXINT));
        return true;
    }
    size_t width_at = function == 'f' ? 3 : 1;
    int key = (int)MIN(numbers[0], G_MAXINT);
    c->level = function == 'f' ? numbers[1] : c->level + (function == 'u');
    c->width = count > width_at ? numbers[width_at] : c->width;
    bool is_known = (unsigned)key >> 3 < c->names->len;
    g_string_assign(c->text, is_known ? g_ptr_array_index(c->names, key >> 3) : "");
    add_box(c, key);
    return is_known;
}

static void read_setting(canvas *c, fw_slice line)
{
    if (fw_slice_starts(line, "<h1>") && fw_slice_ends(line, " (ns)</h1>"))
        g_string_assign(c->unit, "ns");
    else if (fw_slice_starts(line, "<h1>") && fw_slice_ends(line, " (bytes)</h1>"))
        g_string_assign(c->unit, "bytes");
    else if (fw_slice_strip_prefix(&line, "const units = "))
        take_string(&line, c->unit);
    c->is_reversed |=
        fw_slice_is(line, "var reverse = true;") || fw_slice_is(line, "let reverse = true;");
    c->is_in_pool = fw_slice_is(line, "const cpool = [");
}

bool fw_drawn_read_canvas(fw_outline *outline)
{
    fw_reader *reader = outline->reader;
    canvas c = {outline, reader, fw_pool_list(reader->pool, NULL),
                .text = fw_pool_string(reader->pool), .unit = fw_pool_string(reader->pool)};
    bool has_end = false;
    for (fw_slice line; fw_lines_next(&reader->lines, &line);) {
        line = fw_slice_trim(line);
        bool is_call = line.size > 2 && line.data[1] == '(' && g_ascii_isdigit(line.data[2]) &&
                       strchr("fun", line.data[0]);
        has_end = !is_call && (has_end || fw_slice_find(line, "</script>"));
        if (c.is_in_pool && fw_slice_starts(line, "'"))
            add_name(&c, line);
        else if (!is_call && line.size > 0)
            read_setting(&c, line);
        else if (is_call && !(fw_slice_strip_suffix(&line, ")") &&
                              read_call(&c, line.data[0], fw_slice_from(line, 2))))
            fw_log_skip(reader->log, reader->lines.number, line);
    }
    fw_log_report_skipped(reader->log, "a box, as in 'u(44,1)'");
    if (!has_end && !reader->lines.source->truncated)
        fw_log_warn(reader->log, 0, "the page looks truncated; what is complete is used");
    return c.is_reversed;
}
