/* Reports as aligned text that fits a terminal. */
#include "report/report.h"
#include "report/terminal.h"

#include <string.h>

#define GUTTER "  "

enum {
    NARROWEST = 16,   /* that text is squeezed to before a column is given up */
    WIDEST_NAME = 60, /* in a terminal, where a shorter form says more than a screenful */
    BAR_CELLS = 5,
    WIDEST_PAD = 100,     /* without a limit, one huge name should not push every row apart */
    DEEPEST_INDENT = 200, /* cells; past it, indents would make the output quadratic */
};

typedef struct lane {
    size_t column;
    const fw_column *about;
    size_t natural; /* the width that it would like */
    size_t width;
    bool has_bar;
    size_t bar; /* the column that gives it */
} lane;

typedef struct grid {
    const fw_table *table;
    size_t rows;
    GArray *lanes;
    size_t limit; /* SIZE_MAX for none */
} grid;

static lane *lane_at(const grid *g, size_t i)
{
    return &g_array_index(g->lanes, lane, i);
}

/* A name with its indent and repeats. Too deep for `width`, a row gives its depth as a number. */
static char *dress_name(const char *name, fw_branch branch, size_t width, bool is_cramped)
{
    size_t indent = (size_t)branch.depth * (is_cramped ? 1 : 2);
    size_t deepest = MIN(width * 3 / 5, DEEPEST_INDENT);
    g_autofree char *before = indent > deepest
                                  ? g_strdup_printf("%*u› ", (int)deepest - 2, branch.depth)
                                  : g_strnfill(indent, ' ');
    g_autofree char *after =
        branch.repeats > 1 ? g_strdup_printf(" (%zux)", branch.repeats) : g_strdup("");
    size_t taken = fw_terminal_width(before) + strlen(after);
    g_autofree char *shortened = fw_terminal_shorten(name, width > taken ? width - taken : 1);
    return g_strconcat(before, shortened, after, NULL);
}

static char *show(const grid *g, const lane *l, size_t row, size_t width, bool is_cramped)
{
    g_autofree char *text = fw_table_show(g->table, row, l->column);
    if (l->about->type == FW_COLUMN_NAME)
        return dress_name(text, fw_table_branch(g->table, row), width, is_cramped);
    return l->about->type == FW_COLUMN_LOCATION ? fw_terminal_cut_start(text, width)
                                                : fw_terminal_cut_end(text, width);
}

static size_t measure_short_names(const grid *g, const lane *l)
{
    size_t widest = strlen(l->about->heading);
    for (size_t row = 0; row < g->rows; row++) {
        g_autofree char *text = show(g, l, row, MIN(WIDEST_NAME, g->limit), false);
        widest = MAX(widest, fw_terminal_width(text));
    }
    return widest;
}

static void measure(grid *g)
{
    g_autoptr(GArray) columns = fw_table_columns_for_people(g->table);
    for (unsigned i = 0; i < columns->len; i++) {
        lane l = {.column = g_array_index(columns, size_t, i)};
        l.about = fw_table_column(g->table, l.column);
        g_autofree char *heading = fw_printable(l.about->heading);
        l.natural = fw_terminal_width(heading);
        for (size_t row = 0; row < g->rows; row++) {
            g_autofree char *text = show(g, &l, row, G_MAXINT, false);
            size_t width = fw_terminal_width(text);
            if (width > l.natural && (g->limit < SIZE_MAX || width <= WIDEST_PAD))
                l.natural = MIN(width, g->limit);
        }
        bool is_terminal = g->limit < SIZE_MAX;
        if (is_terminal && l.about->type == FW_COLUMN_NAME && g->table->branches->len == 0)
            l.natural = measure_short_names(g, &l);
        l.bar =
            l.column + (l.about->type != FW_COLUMN_SHARE && l.column + 1 < g->table->columns->len);
        fw_column_type type = fw_table_column(g->table, l.bar)->type;
        l.has_bar = is_terminal && type == (l.bar == l.column ? FW_COLUMN_SHARE : FW_COLUMN_BAR);
        g_array_append_val(g->lanes, l);
    }
}

/* Takes one cell from the widest text, where a name counts for less since it matters more. */
static bool shrink(grid *g, size_t narrowest)
{
    lane *widest = NULL;
    size_t most = 0;
    for (size_t i = 0; i < g->lanes->len; i++) {
        lane *l = lane_at(g, i);
        bool is_name = l->about->type == FW_COLUMN_NAME;
        size_t least = is_name && g->table->branches->len > 0 ? 2 * narrowest : narrowest;
        size_t claim = l->width * (is_name ? 2 : 3);
        if (!fw_column_is_figure(l->about) && l->width > least && claim > most) {
            widest = l;
            most = claim;
        }
    }
    if (widest)
        widest->width--;
    return widest != NULL;
}

static bool squeeze(grid *g, size_t narrowest)
{
    size_t width = 0;
    for (size_t i = 0; i < g->lanes->len; i++) {
        lane_at(g, i)->width = lane_at(g, i)->natural;
        width += lane_at(g, i)->width + (i > 0 ? strlen(GUTTER) : 0);
        width += lane_at(g, i)->has_bar ? 1 + BAR_CELLS : 0;
    }
    while (width > g->limit && shrink(g, narrowest))
        width--;
    return width <= g->limit;
}

/* Gives up the kind of function; else the last of several bars. */
static bool drop_extra(grid *g)
{
    size_t bars = 0;
    lane *last = NULL;
    for (guint i = 0; i < g->lanes->len; i++) {
        if (g_strcmp0(lane_at(g, i)->about->key, "kind") == 0) {
            g_array_remove_index(g->lanes, i);
            return true;
        }
        bars += lane_at(g, i)->has_bar;
        last = lane_at(g, i)->has_bar ? lane_at(g, i) : last;
    }
    if (bars > 1)
        last->has_bar = false;
    return bars > 1;
}

/* Gives up the last share, which the figure beside it implies; else the last column but a name. */
static bool drop_lane(grid *g)
{
    guint chosen = 0;
    for (guint i = 1; i < g->lanes->len; i++)
        if (lane_at(g, i)->about->type != FW_COLUMN_NAME &&
            lane_at(g, i)->about->type != FW_COLUMN_CODE &&
            (lane_at(g, i)->about->type == FW_COLUMN_SHARE ||
             lane_at(g, chosen)->about->type != FW_COLUMN_SHARE))
            chosen = i;
    if (chosen == 0 || g->lanes->len <= 2)
        return false;
    g_array_remove_index(g->lanes, chosen);
    return true;
}

static void append_cell(GString *line, const lane *l, const char *text, double share)
{
    size_t width = fw_terminal_width(text);
    int pad = width < l->width ? (int)(l->width - width) : 0;
    if (fw_column_is_figure(l->about))
        g_string_append_printf(line, "%*s%s", pad, "", text);
    else
        g_string_append_printf(line, "%s%*s", text, pad, "");
    g_autofree char *bar = l->has_bar ? fw_terminal_bar(share, BAR_CELLS) : NULL;
    g_string_append_printf(line, "%s%s" GUTTER, bar ? " " : "", bar ? bar : "");
}

static void print_grid(const grid *g, fw_sink *sink)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < g->lanes->len; i++) {
        g_autofree char *heading = fw_printable(lane_at(g, i)->about->heading);
        g_autofree char *shown = fw_terminal_cut_end(heading, lane_at(g, i)->width);
        append_cell(line, lane_at(g, i), shown, 0);
    }
    fw_sink_join(sink, g->table->heading.name ? "" : "\n", g_strchomp(line->str), "\n", NULL);

    for (size_t row = 0; row < g->rows; row++) {
        g_string_truncate(line, 0);
        for (size_t i = 0; i < g->lanes->len; i++) {
            const lane *l = lane_at(g, i);
            bool is_cramped = l->width < l->natural || l->natural == g->limit;
            g_autofree char *text =
                show(g, l, row, g->limit < SIZE_MAX ? l->width : G_MAXINT, is_cramped);
            append_cell(line, l, text,
                        l->has_bar ? fw_table_cell(g->table, row, l->bar).number /
                                         fw_table_column(g->table, l->bar)->whole
                                   : 0);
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

static void print_heading(const fw_heading *heading, size_t limit, fw_sink *sink)
{
    g_autofree char *name =
        fw_terminal_shorten(heading->name, limit < SIZE_MAX ? MIN(limit, WIDEST_NAME) : limit);
    g_autofree char *place = fw_heading_place(heading);
    g_autofree char *line = g_strconcat(name, " at ", place, ": ", heading->figures, NULL);
    fw_sink_put(sink, "\n");
    print_wrapped(line, limit, sink);
}

/* Returns whether columns had to be left out. */
static bool print_table(const fw_table *table, size_t limit, fw_sink *sink)
{
    g_autoptr(GArray) lanes = g_array_new(FALSE, FALSE, sizeof(lane));
    grid g = {table, fw_table_rows_for(table, FW_FOR_PEOPLE), lanes, limit};
    if (g.rows == 0)
        return false;

    if (table->heading.name)
        print_heading(&table->heading, limit, sink);
    measure(&g);
    unsigned wanted = lanes->len;
    while (!squeeze(&g, NARROWEST) && (drop_extra(&g) || drop_lane(&g)))
        continue;
    if (!squeeze(&g, NARROWEST))
        squeeze(&g, 1);
    print_grid(&g, sink);
    return lanes->len < wanted;
}

static void print_verdict(const fw_report *report, size_t limit, fw_sink *sink)
{
    print_wrapped(report->verdict, limit, sink);
    for (unsigned i = 0; i < report->findings->len; i++) {
        const fw_finding *finding = fw_report_finding(report, i);
        const char *place = fw_finding_place(finding);
        g_autofree char *name = fw_terminal_shorten(
            finding->name, limit < SIZE_MAX && finding->topic == FW_TOPIC_FUNCTION
                               ? MIN(limit, WIDEST_NAME)
                               : SIZE_MAX);
        g_autofree char *line =
            g_strconcat("- ", name, *place ? " at " : "", place, " ", finding->reason, NULL);
        print_wrapped(line, limit, sink);
    }
    print_wrapped(report->method, limit, sink);
    fw_sink_put(sink, "\n");
}

void fw_print_text(const fw_report *report, fw_sink *sink)
{
    size_t limit = report->columns > 0 ? (size_t)report->columns : SIZE_MAX;
    bool has_dropped = false;
    if (report->verdict)
        print_verdict(report, limit, sink);
    print_wrapped(report->header, limit, sink);
    for (unsigned i = 0; i < report->tables->len; i++) {
        const fw_table *table = g_ptr_array_index(report->tables, i);
        has_dropped |= print_table(table, limit, sink);
        g_autofree char *remainder = fw_table_remainder(table);
        if (remainder)
            print_wrapped(remainder, limit, sink);
    }

    fw_sink_put(sink, has_dropped || report->remarks->len > 0 ? "\n" : "");
    if (has_dropped)
        print_wrapped("Some columns do not fit; --columns 0 shows all.", limit, sink);
    for (unsigned i = 0; i < report->remarks->len; i++)
        print_wrapped(g_ptr_array_index(report->remarks, i), limit, sink);
}
