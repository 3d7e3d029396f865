#include "trend/plot.h"

#include "base/printable.h"
#include "layout/diff.h"
#include "model/names/ladder.h"
#include "text/fit.h"
#include "trend/partition.h"

#include <math.h>

#define BAND ((fw_colour){0xe3edf8, 0x1b2c42})
#define LINE ((fw_colour){0x3b7dc4, 0x6ca6e0})
#define BAND_DEVIATIONS 2
#define LEAST_SPREAD 0.3 /* of the axis, against its top: any less would blow noise up */

typedef struct drawing {
    const fw_plot *plot;
    fw_page *page;
    fw_rect area; /* inside the axes */
    double low, high, step;
    double pitch; /* from one build to the next */
    double line;  /* the height of a line of text */
} drawing;

static double x_of(const drawing *d, unsigned at)
{
    return d->area.x + (fw_curves_position(&d->plot->trend->curves, at) + 0.5) * d->pitch;
}

static double y_of(const drawing *d, double value)
{
    return d->area.y +
           d->area.height * (d->high - CLAMP(value, d->low, d->high)) / (d->high - d->low);
}

static fw_figure figure_of(const drawing *d, double value)
{
    return value > 0 ? fw_format_value(value, d->plot->trend->curves.history->metric.unit)
                     : (fw_figure){"0"};
}

/* Returns its right end. With `anchor` at 0 it starts at `x`, and at 1 it ends there. */
static double add_words(const drawing *d, const char *text, fw_face face, fw_colour ink,
                        fw_rect band, double anchor)
{
    fw_text placed = fw_page_words(d->page, text, face, ink, band);
    placed.x -= anchor * placed.extent.width;
    g_array_append_val(d->page->scene->texts, placed);
    return placed.x + placed.extent.width;
}

static void choose_axis(drawing *d)
{
    const fw_curve *curve = d->plot->curve;
    double low = INFINITY;
    double high = G_MINDOUBLE;
    for (unsigned at = 0; at < curve->count; at++) {
        low = MIN(low, MIN(curve->values[at],
                           fw_curve_beside(curve, curve->fitted[at], -BAND_DEVIATIONS)));
        high = MAX(high, MAX(curve->values[at],
                             fw_curve_beside(curve, curve->fitted[at], BAND_DEVIATIONS)));
    }
    double lack = MAX(LEAST_SPREAD * high - (high - low), 0) / 2;
    double least =
        (high - low + 2 * lack) / CLAMP(floor(d->area.height / (2.2 * d->page->em)), 1, 5);
    bool is_bytes = d->plot->trend->curves.history->metric.unit == FW_UNIT_BYTES && least >= 1;
    double unit = is_bytes ? pow(1024, floor(log2(least) / 10)) : 1;
    double power = unit * pow(10, floor(log10(least / unit)));
    d->step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    d->low = floor(MAX(low - lack, 0) / d->step) * d->step;
    d->high = ceil((high + lack) / d->step) * d->step;
}

static void add_axis(drawing *d)
{
    fw_face face = fw_page_small_face(d->page);
    double width = MIN(5 * d->page->em, d->area.width / 3);
    d->area.x += width;
    d->area.width -= width;
    for (long i = 0; i <= lround((d->high - d->low) / d->step); i++) {
        double value = d->low + (double)i * d->step;
        double y = round(y_of(d, value));
        fw_page_mark(d->page,
                     (fw_mark){FW_MARK_FILL, {d->area.x, y, d->area.width, 1}, .colour = FW_RULE});
        fw_rect band = {d->area.x - d->page->em / 2, y - d->line / 2, 0, d->line};
        if (fw_ruler_fits(d->page->ruler, figure_of(d, value).text, face, width))
            add_words(d, figure_of(d, value).text, face, FW_MUTED_INK, band, 1);
    }
}

static void add_title(const drawing *d, fw_rect band)
{
    const fw_frame *frame = d->plot->frame;
    fw_face bold = {d->page->em, FW_BOLD};
    g_autofree char *name = fw_printable(*frame->name ? frame->name : "Total");
    g_auto(GStrv) forms = fw_ladder(name);
    g_autofree char *fitted = fw_fit_label(d->page->ruler, forms, bold, band.width);
    double right = add_words(d, fitted ? fitted : "…", bold, FW_INK, band, 0) + d->page->em / 2;

    g_autofree char *place = fw_printable_take(fw_frame_short_location(frame));
    g_autofree char *aside = g_strconcat(place, *place && d->plot->curve->is_self ? " · " : "",
                                         d->plot->curve->is_self ? "self" : "", NULL);
    fw_face face = fw_page_small_face(d->page);
    if (*aside && fw_ruler_fits(d->page->ruler, aside, face, band.x + band.width - right))
        add_words(d, aside, face, FW_MUTED_INK, (fw_rect){right, band.y, 0, band.height}, 0);
}

/* Between so many deviations below the fit and as many above; or, for 0, as a line. */
static void add_fit(const drawing *d, double deviations, fw_colour colour)
{
    const fw_curve *curve = d->plot->curve;
    double half = deviations > 0 ? 0 : d->page->em / 14;
    for (unsigned i = 0; i < curve->pieces->len; i++) {
        fw_piece piece = g_array_index(curve->pieces, fw_piece, i);
        const double levels[] = {curve->fitted[piece.start], curve->fitted[piece.end - 1]};
        double tops[2];
        double bottoms[2];
        for (int end = 0; end < 2; end++) {
            tops[end] = y_of(d, fw_curve_beside(curve, levels[end], deviations)) - half;
            bottoms[end] = y_of(d, fw_curve_beside(curve, levels[end], -deviations)) + half;
        }
        double left = x_of(d, piece.start) - d->pitch / 2;
        fw_rect rect = {left, tops[0], x_of(d, piece.end - 1) + d->pitch / 2 - left,
                        bottoms[0] - tops[0]};
        fw_page_mark(d->page, (fw_mark){FW_MARK_SLOPE, rect, colour,
                                        .drops = {tops[1] - tops[0], bottoms[1] - bottoms[0]}});
    }
}

static void add_builds(const drawing *d)
{
    const fw_history *history = d->plot->trend->curves.history;
    double size = CLAMP(d->pitch * 0.6, d->page->em / 6, d->page->em / 2.6);
    for (unsigned at = 0; at < d->plot->curve->count; at++) {
        fw_rect disc = {x_of(d, at) - size / 2, y_of(d, d->plot->curve->values[at]) - size / 2,
                        size, size};
        fw_page_mark(d->page, (fw_mark){FW_MARK_DISC, disc, .colour = FW_INK});
    }
    for (unsigned i = 0; i < history->builds->len; i++) {
        fw_rect line = {d->area.x + (i + 0.5) * d->pitch - 0.5, d->area.y, 1, d->area.height};
        if (fw_history_build(history, i)->runs->len == 0)
            fw_page_mark(d->page, (fw_mark){FW_MARK_UPRIGHT, line, FW_MUTED_INK, .dash = 2});
    }
}

static void add_ends(const drawing *d)
{
    const fw_history *history = d->plot->trend->curves.history;
    fw_face face = fw_page_small_face(d->page);
    for (int end = 0; end < 2; end++) {
        const char *name = fw_history_build(history, end ? history->builds->len - 1 : 0)->name;
        g_autofree char *fitted = fw_fit_label(d->page->ruler, (char *[]){(char *)name, NULL}, face,
                                               0.45 * d->area.width);
        fw_rect band = {d->area.x + end * d->area.width, d->area.y + d->area.height + 2, 0,
                        d->line};
        if (fitted)
            add_words(d, fitted, face, FW_MUTED_INK, band, end);
    }
}

/* A label above the chart, from `left` at the least and within `room`. Returns its right end. */
static double add_label(const drawing *d, unsigned index, fw_colour fill, double left, double room)
{
    const fw_trend *trend = d->plot->trend;
    const fw_shift *shift = &fw_trend_change_at(trend, index)->shift;
    const fw_finding *finding = fw_report_finding(trend->report, index);
    fw_scene *scene = d->page->scene;
    fw_face face = {fw_page_small_face(d->page).size, FW_BOLD};
    fw_figure change = fw_format_change(fw_ratio(shift->levels[0], shift->levels[1]));
    g_autofree char *whole = g_strconcat(change.text, shift->is_drift ? " since " : " at ",
                                         fw_curves_build(&trend->curves, shift->first)->name, NULL);
    g_autofree char *text = fw_fit_label(d->page->ruler, (char *[]){whole, change.text, NULL}, face,
                                         room - d->page->em);
    double width = text ? fw_ruler_measure(d->page->ruler, text, face).width + d->page->em
                        : MIN(d->line, room);
    double middle = (x_of(d, shift->first) + x_of(d, shift->last) - d->pitch) / 2;
    fw_rect rect = {MAX(MIN(middle - width / 2, left + room - width), left),
                    d->area.y - d->line - 3, width, d->line};
    g_autofree char *tooltip = g_strconcat(finding->name, " ", finding->reason, NULL);
    fw_box box = {finding->name,    fw_scene_keep(scene, tooltip),
                  shift->levels[1], rect,
                  d->page->em / 3,  .fill = fill};
    if (text)
        box.label =
            fw_page_text(d->page, text, face, fw_legible(FW_INK, fill, scene->settings.theme),
                         (fw_rect){rect.x + d->page->em / 2, rect.y, 0, rect.height});
    if (d->plot->has_links && fw_trend_has_diff(trend, index))
        box.extras = FW_POOL_NEW(
            scene->pool, fw_extras,
            .link = fw_pool_take(scene->pool, g_strdup_printf("#change-%u", index + 1)));
    g_array_append_val(scene->boxes, box);
    return rect.x + width;
}

static bool is_own(const drawing *d, unsigned index)
{
    return fw_trend_change_at(d->plot->trend, index)->shift.curve == d->plot->curve;
}

/* A step is a line before its first build, and a drift a bar over its builds. */
static void add_changes(const drawing *d)
{
    const fw_trend *trend = d->plot->trend;
    unsigned left_to_add = 0;
    for (unsigned i = 0; i < trend->changes->len; i++)
        left_to_add += is_own(d, i);
    double left = d->area.x;
    double thickness = d->page->em / 8;
    for (unsigned i = 0; left_to_add > 0; i++) {
        if (!is_own(d, i))
            continue;
        const fw_shift *shift = &fw_trend_change_at(trend, i)->shift;
        fw_colour colour =
            fw_change_entry(NULL, FW_LEVEL_UNCHANGED + 2 * fw_shift_direction(shift)).colour;
        double x = x_of(d, shift->first) - d->pitch / 2;
        fw_rect mark =
            shift->is_drift
                ? (fw_rect){x, d->area.y - 3, x_of(d, shift->last) + d->pitch / 2 - x,
                            2 * thickness}
                : (fw_rect){x - thickness / 2, d->area.y - 4, thickness, d->area.height + 4};
        fw_page_mark(d->page, (fw_mark){FW_MARK_FILL, mark, .colour = colour});
        double room = d->area.x + d->area.width - left;
        room -= MIN(4.5 * d->page->em, room / left_to_add) * (left_to_add - 1);
        left = add_label(d, i, colour, left, MAX(room - 2, 1)) + 2;
        left_to_add--;
    }
}

void fw_add_plot(const fw_plot *plot, fw_rect cell)
{
    double line = round(1.5 * plot->page->em);
    double above = 2 * line + 5;
    drawing d = {plot,
                 plot->page,
                 {cell.x, cell.y + above, cell.width, MAX(cell.height - above - line - 2, 1)},
                 .line = line};
    add_title(&d, (fw_rect){cell.x, cell.y, cell.width, line});
    choose_axis(&d);
    add_axis(&d);
    d.pitch = d.area.width / plot->trend->curves.history->builds->len;
    add_fit(&d, BAND_DEVIATIONS, BAND);
    add_fit(&d, 0, LINE);
    add_changes(&d);
    add_builds(&d);
    add_ends(&d);
}
