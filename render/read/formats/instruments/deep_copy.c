/* A call tree copied from the window. Tabs divide cells, and blanks before a name give depth. */
#include "read/formats/dumps/text.h"
#include "read/formats/instruments/instruments.h"
#include "read/reader/outline.h"

typedef struct copy {
    fw_reader *reader;
    fw_outline outline;
    unsigned name_cell; /* 0 above the headings */
    bool has_self;
    bool is_self_in_ms; /* and its cells have no unit */
    bool is_first;      /* no row has come since the headings */
    size_t outer_depth;
    GString *process; /* that the outermost row names; or empty */
} copy;

static const struct {
    const char *word;
    const char *metric;
    fw_unit unit;
    double scale;
} units[] = {
    {"min", "time", FW_UNIT_NANOSECONDS, 60e9}, {"s", "time", FW_UNIT_NANOSECONDS, 1e9},
    {"ms", "time", FW_UNIT_NANOSECONDS, 1e6},   {"µs", "time", FW_UNIT_NANOSECONDS, 1e3},
    {"μs", "time", FW_UNIT_NANOSECONDS, 1e3},   {"ns", "time", FW_UNIT_NANOSECONDS, 1},
    {"cycles", "cycles", FW_UNIT_COUNT, 1},     {"Kc", "cycles", FW_UNIT_COUNT, 1e3},
    {"Mc", "cycles", FW_UNIT_COUNT, 1e6},       {"Gc", "cycles", FW_UNIT_COUNT, 1e9},
    {"Bytes", "bytes", FW_UNIT_BYTES, 1},       {"KB", "bytes", FW_UNIT_BYTES, 1 << 10},
    {"MB", "bytes", FW_UNIT_BYTES, 1 << 20},    {"GB", "bytes", FW_UNIT_BYTES, 1 << 30},
    {"KiB", "bytes", FW_UNIT_BYTES, 1 << 10},   {"MiB", "bytes", FW_UNIT_BYTES, 1 << 20},
    {"GiB", "bytes", FW_UNIT_BYTES, 1 << 30},
};

bool fw_instruments_is_heading(fw_slice line)
{
    return fw_slice_ends(line, "\tSymbol Name") || fw_slice_ends(line, "\tSymbol Names");
}

/* Figures have two decimals at most, so a comma before three digits parts thousands. */
static bool take_number(fw_slice *cell, double *number)
{
    char digits[32] = {0};
    size_t at = 0;
    for (size_t size = 0; at < MIN(cell->size, sizeof digits - 1); at++) {
        char c = cell->data[at];
        fw_slice next = fw_slice_head(fw_slice_from(*cell, at + 1), 3);
        if (g_ascii_isdigit(c))
            digits[size++] = c;
        else if (c != ',' && c != '.')
            break;
        else if (c == '.' || next.size < 3 || !fw_slice_is_digits(next))
            digits[size++] = '.';
    }
    *cell = fw_slice_from(*cell, at);
    return fw_slice_to_number(fw_slice_of(digits), number);
}

/* `2.45 s  49.7%`, `2126.0ms` or `-`. The first with a unit decides the metric. */
static bool parse_weight(const copy *c, fw_slice cell, const char *usual_unit, double *weight)
{
    fw_profile *profile = c->reader->profile;
    cell = fw_slice_trim(cell);
    *weight = 0;
    if (fw_slice_is(cell, "-") || !take_number(&cell, weight))
        return fw_slice_is(cell, "-");
    fw_slice word = fw_slice_next_word(&cell);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (!fw_slice_is(word.size > 0 ? word : fw_slice_of(usual_unit), units[i].word))
            continue;
        if (profile->tree.columns == 0)
            fw_profile_ensure_metric(profile, units[i].metric, units[i].unit, FW_ROLE_WEIGHT);
        *weight = round(*weight * units[i].scale);
        return *weight == 0 || fw_profile_metric(profile, 0)->unit == units[i].unit;
    }
    return *weight == 0;
}

/* `app (40414)` */
static bool take_process_id(fw_slice *name)
{
    fw_slice rest = *name;
    fw_slice id = fw_slice_last_word(&rest);
    if (!fw_slice_strip_prefix(&id, "(") || !fw_slice_strip_suffix(&id, ")") ||
        !fw_slice_is_digits(id))
        return false;
    *name = fw_slice_trim(rest);
    return true;
}

/* A process is the thread of its stacks, unless rows for its threads take its place. */
static fw_frame_id frame_of_row(copy *c, fw_slice name, size_t *depth, bool *is_process)
{
    c->outer_depth = c->is_first ? *depth : MIN(c->outer_depth, *depth);
    c->is_first = false;
    *is_process = *depth == c->outer_depth && take_process_id(&name);
    if (*depth == c->outer_depth)
        fw_slice_copy_to(c->process, fw_slice_head(name, *is_process ? name.size : 0));
    if (*is_process)
        return fw_reader_thread_frame(c->reader, name, fw_slice_of(""));

    uint64_t id = 0;
    if (*depth > c->outer_depth + (c->process->len > 0) ||
        !fw_instruments_take_thread_id(&name, &id))
        return fw_instruments_frame(c->reader, (fw_frame_words){.name = name});
    *depth = c->outer_depth;
    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, id);
    return fw_reader_thread_frame(c->reader, name, fw_slice_of(number));
}

/* Totals are rounded to three digits, so self weights are used wherever there are any. */
static bool read_row(copy *c, fw_slice line)
{
    double total = 0;
    double self = 0;
    fw_slice first = fw_slice_take_until(&line, "\t");
    fw_slice second = fw_slice_take_until(&line, "\t");
    for (unsigned cell = 2; cell < c->name_cell; cell++)
        fw_slice_take_until(&line, "\t");
    fw_slice name = fw_slice_trim(line);
    if (name.size == 0 || !parse_weight(c, first, "", &total) ||
        c->reader->profile->tree.columns == 0 ||
        (c->has_self && !parse_weight(c, second, c->is_self_in_ms ? "ms" : "", &self)))
        return false;

    size_t depth = line.size - name.size;
    bool is_process = false;
    fw_frame_id frame = frame_of_row(c, name, &depth, &is_process);
    fw_outline_add(&c->outline, depth, frame);
    if (c->has_self)
        fw_outline_weigh(&c->outline, 0, self);
    else if (!is_process)
        fw_outline_weigh_total(&c->outline, 0, total);
    return true;
}

void fw_instruments_read_copy(fw_reader *reader)
{
    copy c = {reader, fw_outline_new(reader), .process = fw_pool_string(reader->pool)};
    GString *buffer = fw_pool_string(reader->pool);
    for (fw_slice line; fw_lines_next(&reader->lines, &line);) {
        line = fw_dump_plain(line, buffer);
        if (fw_instruments_is_heading(line)) {
            c.has_self = fw_slice_find(line, "\tSelf") != NULL;
            c.is_self_in_ms = fw_slice_find(line, "\tSelf (ms)") != NULL;
            c.is_first = true;
            line = fw_slice_trim(line);
            for (c.name_cell = 0; fw_slice_take_until(&line, "\t"), line.size > 0;)
                c.name_cell++;
        } else if (c.name_cell > 0 && line.size > 0 && !read_row(&c, fw_slice_trim(line))) {
            fw_log_skip(reader->log, reader->lines.number, line);
        }
    }
    fw_log_report_skipped(reader->log, "a weight with its unit, and after more tabs a name");
    fw_outline_finish(&c.outline);
}
