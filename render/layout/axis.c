#include "layout/axis.h"

#include <math.h>

typedef struct ticks {
    double first, step; /* the first is `first` steps from time 0 */
    int count;
} ticks;

/* One, two or five times a power of ten apart, with room for a figure between them. */
static ticks ticks_of(const fw_page *page)
{
    const fw_chart *chart = page->graph->chart;
    double least = chart->length * MIN(8 * page->em / page->width, 0.5);
    double power = pow(10, floor(log10(least)));
    double step = power * (least <= power       ? 1
                           : least <= 2 * power ? 2
                           : least <= 5 * power ? 5
                                                : 10);
    step = chart->length >= 2 ? MAX(step, 1) : step;
    double first = ceil(chart->start / step - 1e-9);
    double last = floor((chart->start + chart->length) / step + 1e-9);
    /* A step can underflow to 0. Unlike CLAMP, fmax then makes 0 of the NaN. */
    return (ticks){first, step, (int)fmin(fmax(last - first + 1, 0), 10000)};
}

static double x_of(const fw_page *page, double time)
{
    const fw_chart *chart = page->graph->chart;
    return page->left + page->width * (time - chart->start) / chart->length;
}

/* In the largest unit that the chart reaches, and in which three decimals tell the ticks apart. */
static char *figure_for(const fw_chart *chart, double time, double step)
{
    static const char *const units[] = {" ns", " µs", " ms", " s"};
    if (chart->clock.unit != FW_UNIT_NANOSECONDS)
        return g_strconcat(fw_format_count(time).text,
                           chart->clock.unit == FW_UNIT_BYTES ? " B" : "", NULL);
    size_t unit = 0;
    double size = 1;
    while (unit + 1 < G_N_ELEMENTS(units) && chart->start + chart->length >= size * 1000 &&
           step >= size) {
        size *= 1000;
        unit++;
    }
    return g_strconcat(fw_format_count(time / size).text, units[unit], NULL);
}

void fw_add_axis(fw_page *page)
{
    ticks marks = ticks_of(page);
    fw_face face = fw_page_small_face(page);
    fw_rect band = {page->left, page->y, 0, round(1.5 * face.size)};
    double taken = -INFINITY;
    for (int i = 0; i < marks.count; i++) {
        double time = (marks.first + i) * marks.step;
        g_autofree char *figure = figure_for(page->graph->chart, time, marks.step);
        fw_text text = fw_page_words(page, figure, face, FW_MUTED_INK, band);
        text.x = MAX(page->left, MIN(x_of(page, time) - text.extent.width / 2,
                                     page->left + page->width - text.extent.width));
        if (text.x < taken || text.extent.width > page->width)
            continue;
        g_array_append_val(page->scene->texts, text);
        taken = text.x + text.extent.width + face.size;
    }
    page->y += band.height;
}

void fw_add_grid(fw_page *page, double top, double bottom)
{
    ticks marks = ticks_of(page);
    for (int i = 0; i < marks.count; i++) {
        double x = MIN(x_of(page, (marks.first + i) * marks.step), page->left + page->width - 1);
        fw_page_mark(page, (fw_mark){FW_MARK_FILL, {x, top, 1, bottom - top}, .colour = FW_RULE});
    }
}
