/* Reports as aligned text that fits a terminal. */
#include "base/printable.h"
#include "report/report.h"
#include "report/terminal.h"

#define GUTTER "  "

enum {
    NARROWEST = 12,  /* that a name or location is squeezed to */
    WIDEST_PAD = 72, /* without a limit, one huge name should not push every row apart */
};

typedef struct lane {
    size_t column;
    const fw_column *about;
    size_t width;
} lane;

typedef struct grid {
    const fw_table *table;
    size_t rows;
    GArray *lanes;
    bool must_fit;
} grid;

static lane *lane_at(const grid *g, size_t i)
{
    return &g_array_index(g->lanes, lane, i);
}

static bool can_shrink(const lane *l)
{
    return l->about->type == FW_COLUMN_NAME || l->about->type == FW_COLUMN_LOCATION;
}

static void measure(grid *g)
{
    g_autoptr(GArray) columns = fw_table_columns_for_people(g->table);
    for (unsigned i = 0; i < columns->len; i++) {
        lane l = {.column = g_array_index(columns, size_t, i)};
        l.about = fw_table_column(g->table, l.column);
        g_autofree char *heading = fw_printable(l.about->heading);
        l.width = fw_terminal_width(heading);
        for (size_t row = 0; row < g->rows; row++) {
            g_autofree char *text = fw_table_show(g->table, row, l.column);
            size_t width = fw_terminal_width(text);
            if (width > l.width && (g->must_fit || width <= WIDEST_PAD))
                l.width = width;
        }
        g_array_append_val(g->lanes, l);
    }
}

static size_t total_width(const grid *g)
{
    size_t width = 0;
    for (size_t i = 0; i < g->lanes->len; i++)
        width += lane_at(g, i)->width + (i > 0 ? strlen(GUTTER) : 0);
    return width;
}

/* Takes one cell from the widest text, where a name counts for half since it matters more. */
static bool shrink(grid *g)
{
    lane *widest = NULL;
    size_t most = 0;
    for (size_t i = 0; i < g->lanes->len; i++) {
        lane *l = lane_at(g, i);
        size_t claim = l->width * (l->about->type == FW_COLUMN_NAME ? 2 : 3);
        if (can_shrink(l) && l->width > NARROWEST && claim > most) {
            widest = l;
            most = claim;
        }
    }
    if (widest)
        widest->width--;
    return widest;
}

/* Gives up the last column that is neither the name nor the first figure. */
static bool drop_lane(grid *g)
{
    for (guint i = g->lanes->len; i-- > 1;) {
        if (lane_at(g, i)->about->type != FW_COLUMN_NAME) {
            g_array_remove_index(g->lanes, i);
            return true;
        }
    }
    return false;
}

static void fit(grid *g, size_t limit)
{
    g_autoptr(GArray) natural = g_array_copy(g->lanes);
    while (total_width(g) > limit) {
        if (shrink(g))
            continue;
        /* Without one column, the others may not need to be so narrow. */
        g_array_set_size(g->lanes, 0);
        g_array_append_vals(g->lanes, natural->data, natural->len);
        if (!drop_lane(g))
            break;
        g_array_set_size(natural, 0);
        g_array_append_vals(natural, g->lanes->data, g->lanes->len);
    }
    while (total_width(g) > limit && shrink(g))
        continue;
}

static char *fitted(const grid *g, const lane *l, const char *text)
{
    if (!g->must_fit)
        return g_strdup(text);
    return l->about->type == FW_COLUMN_LOCATION ? fw_terminal_cut_start(text, l->width)
                                                : fw_terminal_shorten(text, l->width);
}

static void append_cell(GString *line, const grid *g, const lane *l, const char *text)
{
    g_autofree char *shown = fitted(g, l, text);
    size_t width = fw_terminal_width(shown);
    int pad = width < l->width ? (int)(l->width - width) : 0;
    if (fw_column_is_numeric(l->about))
        g_string_append_printf(line, "%*s%s" GUTTER, pad, "", shown);
    else
        g_string_append_printf(line, "%s%*s" GUTTER, shown, pad, "");
}

static void print_grid(const grid *g, fw_sink *sink)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t row = 0; row <= g->rows; row++) {
        g_string_truncate(line, 0);
        for (size_t i = 0; i < g->lanes->len; i++) {
            const lane *l = lane_at(g, i);
            g_autofree char *text = row == 0 ? fw_printable(l->about->heading)
                                             : fw_table_show(g->table, row - 1, l->column);
            append_cell(line, g, l, text);
        }
        fw_sink_join(sink, g_strchomp(line->str), "\n", NULL);
    }
}

/* Breaks at spaces; a word that is too long by itself is cut. */
static void print_wrapped(const char *text, size_t limit, fw_sink *sink)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    size_t used = 0;
    for (char **word = words; *word; word++) {
        g_autofree char *shown = fw_terminal_cut_end(*word, limit);
        size_t width = fw_terminal_width(shown);
        bool breaks = word != words && used + 1 + width > limit;
        fw_sink_join(sink, word == words ? "" : breaks ? "\n" : " ", shown, NULL);
        used = (word == words || breaks ? 0 : used + 1) + width;
    }
    fw_sink_put(sink, "\n");
}

static void print_table(const fw_table *table, size_t limit, fw_sink *sink)
{
    size_t all = fw_table_rows(table);
    g_autoptr(GArray) lanes = g_array_new(FALSE, FALSE, sizeof(lane));
    grid g = {table, MIN(all, table->rows_for_people), lanes, limit < SIZE_MAX};
    if (g.rows == 0)
        return;

    measure(&g);
    fit(&g, limit);
    fw_sink_put(sink, "\n");
    print_grid(&g, sink);
    if (g.rows < all) {
        g_autofree char *more = g_strdup_printf("… and %s more; --top 0 lists all",
                                                fw_format_count((double)(all - g.rows)).text);
        print_wrapped(more, limit, sink);
    }
}

void fw_print_text(const fw_report *report, fw_sink *sink)
{
    size_t limit = report->columns > 0 ? (size_t)report->columns : SIZE_MAX;
    print_wrapped(report->header, limit, sink);
    for (unsigned i = 0; i < report->tables->len; i++)
        print_table(g_ptr_array_index(report->tables, i), limit, sink);
}
