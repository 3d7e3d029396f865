/* The hottest functions' source, with each line's weight beside it. */
#include "base/printable.h"
#include "layout/views/common.h"
#include "source/listing.h"
#include "text/fit.h"

#include <math.h>

#define HOT_FILL ((fw_colour){0xfbe3d6, 0x4f352b})
#define GAUGE_FILL ((fw_colour){0xf08c66, 0xa8441d})

/* Where columns end, in ems from the left. */
#define GAUGE_END 4.0
#define FIGURE_WIDTH 6.5
#define NUMBER_WIDTH 3.5

enum {
    CONTEXT = 2,
    MOST_LINES = 24, /* with weight, of one function */
};

struct fw_source_view {
    const fw_line_costs *costs;
    const GArray *functions;
    fw_folders *folders;
};

static bool prepare(fw_graph *graph, fw_error **error)
{
    const fw_selection *selection = graph->selection;
    const fw_source_settings *settings = &graph->settings.source;
    const fw_line_costs *costs =
        fw_line_costs_new(graph->pool, selection->profile, selection->column);
    graph->source = FW_POOL_NEW(graph->pool, struct fw_source_view, costs,
                                fw_choose_functions(graph->pool, costs, selection, settings, error),
                                fw_folders_new(graph->pool, settings->folders));
    return graph->source->functions != NULL;
}

/* Ends at `right`, in ems. */
static void add_figure(fw_page *page, const char *text, double right, fw_colour ink,
                       fw_colour ground)
{
    fw_rect band = {.y = page->y, .height = page->settings.row_height};
    fw_text placed = fw_page_text(page, text, fw_page_small_face(page),
                                  fw_legible(ink, ground, page->settings.theme), band);
    placed.x = page->left + right * page->em - placed.extent.width;
    if (*text && placed.x >= page->left && right * page->em <= page->width)
        g_array_append_val(page->scene->texts, placed);
}

/* Returns where the source starts, in ems. */
static double add_figures(fw_page *page, const fw_listing *listing, const char *const texts[3],
                          fw_colour ink, fw_colour ground)
{
    double right = GAUGE_END + FIGURE_WIDTH;
    add_figure(page, texts[0], right, ink, ground);
    if (listing->has_totals)
        add_figure(page, texts[1], right += FIGURE_WIDTH, ink, ground);
    add_figure(page, texts[2], right += NUMBER_WIDTH, FW_MUTED_INK, ground);
    return right + 1;
}

static void add_code(fw_page *page, const char *code, double start, fw_face face, fw_colour ink)
{
    size_t indent = strspn(code, " ");
    double x = (start + (double)indent / 2) * page->em;
    g_autofree char *fitted =
        fw_fit_label(page->ruler, (char *[]){(char *)code + indent, NULL}, face, page->width - x);
    if (!fitted || !*fitted)
        return;
    fw_text text = fw_page_text(page, fitted, face, ink,
                                (fw_rect){page->left + x, page->y, 0, page->settings.row_height});
    g_array_append_val(page->scene->texts, text);
}

static fw_figure figure_of(const fw_page *page, double weight)
{
    return weight > 0 ? fw_format_value(weight, page->selection->metric.unit) : (fw_figure){""};
}

static void add_line(fw_page *page, const fw_listing *listing, const fw_listed_line *line)
{
    double row = page->settings.row_height;
    if (line->follows_gap && listing->has_text) {
        fw_page_mark(
            page,
            (fw_mark){FW_MARK_FILL, {page->left, page->y + 2, page->width, 1}, .colour = FW_RULE});
        page->y += 5;
    }
    fw_colour ground = line->is_hot ? HOT_FILL : page->scene->background[0];
    if (line->is_hot)
        fw_page_mark(
            page,
            (fw_mark){FW_MARK_FILL, {page->left, page->y, page->width, row}, .colour = HOT_FILL});
    double gauge = MIN(GAUGE_END * page->em, page->width) * line->cost.total / listing->cost.total;
    if (gauge > 0)
        fw_page_mark(page, (fw_mark){FW_MARK_FILL,
                                     {page->left, page->y + row / 4, MAX(gauge, 1), row / 2},
                                     .colour = GAUGE_FILL});

    g_autofree char *number = g_strdup_printf("%d", line->number);
    fw_figure self = figure_of(page, line->cost.self);
    fw_figure total = figure_of(page, line->cost.total);
    double start =
        add_figures(page, listing, (const char *[]){self.text, total.text, number}, FW_INK, ground);
    bool is_elsewhere = !g_str_equal(line->file, listing->file);
    g_autofree char *file = fw_printable(fw_slice_file_name(fw_slice_of(line->file)).data);
    g_autofree char *code = g_strconcat(is_elsewhere ? file : "",
                                        is_elsewhere && line->text ? ": " : "", line->text, NULL);
    add_code(
        page, code, start, (fw_face){page->em, line->is_hot ? FW_BOLD : FW_REGULAR},
        fw_legible(line->cost.total > 0 ? FW_INK : FW_MUTED_INK, ground, page->settings.theme));
    page->y += row;
    page->rows++;
}

static void add_listing(fw_page *page, const fw_listing *listing)
{
    g_autofree char *figures = fw_describe_listing(listing, page->selection);
    g_autofree char *about =
        g_strconcat(fw_slice_file_name(fw_slice_of(listing->file)).data, " · ", figures, NULL);
    fw_page_paragraph(page, listing->function->name, (fw_face){page->em * 13 / 12, FW_BOLD}, FW_INK,
                      NULL);
    fw_add_remark(page, about);
    add_figures(page, listing, (const char *[]){"Self", "Total", "Line"}, FW_MUTED_INK,
                page->scene->background[0]);
    page->y += page->settings.row_height;
    for (unsigned i = 0; i < listing->lines->len; i++)
        add_line(page, listing, &g_array_index(listing->lines, fw_listed_line, i));
}

/* In `room` rows: the lightest lines go until the rest fit, and then the text around them. */
static fw_listing fit_listing(const fw_page *page, fw_frame_id function, unsigned room)
{
    const struct fw_source_view *view = page->graph->source;
    fw_listing_rules rules = {view->folders, MOST_LINES, CONTEXT};
    for (;;) {
        fw_listing listing = fw_list_function(page->scene->pool, view->costs, function, rules);
        if (listing.lines->len <= room)
            return listing;
        if (rules.most > 1)
            rules.most--;
        else
            rules.context--;
    }
}

static void lay_out(fw_page *page)
{
    enum {
        ROWS_WORTH_A_FUNCTION = 8
    };
    const GArray *functions = page->graph->source->functions;
    int most = page->settings.most_rows ? page->settings.most_rows : G_MAXINT;
    page->legend = g_array_new(FALSE, FALSE, sizeof(fw_legend_entry));
    fw_add_header(page);
    for (unsigned i = 0;
         i < functions->len && (i == 0 || most - page->rows >= ROWS_WORTH_A_FUNCTION); i++) {
        fw_listing listing = fit_listing(page, g_array_index(functions, fw_frame_id, i),
                                         (unsigned)(most - page->rows));
        page->y += i > 0 ? round(page->em) : 0;
        add_listing(page, &listing);
    }
    page->y += page->spare;
    fw_add_footer(page, "A bar is the line's share of its function's total. Hot lines are shaded.",
                  "");
}

const fw_view fw_view_source = {"source", "Source", .shows_lines = true, .prepare = prepare,
                                .lay_out = lay_out};
