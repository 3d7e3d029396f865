/* Nothing is scaled: the page's settings are changed a step at a time, and it is laid out again. */
#include "layout/fitting.h"

#include "base/error.h"
#include "base/limits.h"
#include "layout/page.h"
#include "layout/view.h"

#include <math.h>

#define TIGHTEST_ROW 1.3 /* in ems: any lower, and labels would have to shrink */
#define LOOSEST_ROW 2.2

static void try_again(fw_page *page)
{
    fw_page_restart(page);
    page->graph->settings.view->lay_out(page);
    page->scene->height = page->settings.height ? page->settings.height : fw_page_height(page);
}

static double overflow(const fw_page *page)
{
    const fw_page_settings *settings = &page->settings;
    return fw_page_height(page) - (settings->height ? settings->height : settings->most_height);
}

/* Sets the height of rows to the most that fits, from `least` to `most`. */
static void fit_rows(fw_page *page, double least, double most)
{
    fw_page_settings *settings = &page->settings;
    /* Pins move with the rows, so the first guess may be too high. */
    do {
        double fitting = floor(settings->row_height - overflow(page) / MAX(page->rows, 1));
        double height = MAX(least, MIN(fitting, most));
        if (height == settings->row_height)
            return;
        settings->row_height = height;
        try_again(page);
    } while (overflow(page) > 0);
}

/* Sets `*limit` to the most that fits, from `least` to `most`; or else to `least`. */
static void search(fw_page *page, int *limit, int least, int most)
{
    while (least < most) {
        *limit = least + (most - least + 1) / 2;
        try_again(page);
        if (overflow(page) <= 0)
            least = *limit;
        else
            most = *limit - 1;
    }
    *limit = least;
    try_again(page);
}

/* A chart is cut; any other view is folded. */
static int *row_limit(fw_page *page)
{
    return page->graph->chart ? &page->settings.max_depth : &page->settings.most_rows;
}

static void lose_rows(fw_page *page)
{
    enum {
        ROWS_WORTH_A_LANE = 6
    };
    const fw_chart *chart = page->graph->chart;
    int *limit = row_limit(page);
    int most = *limit ? *limit : FW_DEFAULT_MAX_ROWS;
    double height = fw_page_height(page) - overflow(page);
    if (chart && chart->lanes->len > 1) {
        *limit = MIN(most, ROWS_WORTH_A_LANE);
        search(page, &page->settings.max_lanes, 1, page->settings.max_lanes);
    }
    search(page, limit, 1, MIN(most, (int)(height / page->settings.row_height) + 1));
}

/* Rows matter more than the words around them. */
static void lose_rows_and_words(fw_page *page)
{
    enum {
        ROWS_WORTH_WORDS = 5
    };
    int limit = *row_limit(page);
    int lanes = page->settings.max_lanes;
    while (overflow(page) > 0) {
        lose_rows(page);
        if (page->words == FW_WORDS_NO_PINS ||
            (overflow(page) <= 0 && page->rows >= ROWS_WORTH_WORDS))
            return;
        *row_limit(page) = limit;
        page->settings.max_lanes = lanes;
        page->words++;
        try_again(page);
    }
}

/* A preset would rather fold a caller than tighten its rows. */
static bool fit_height(fw_page *page, bool may_change_rows, fw_error **error)
{
    fw_page_settings *settings = &page->settings;
    double usual = settings->row_height;
    bool may_tighten = may_change_rows && (!settings->usual_rows || page->graph->chart);
    double tightest = may_tighten ? MIN(ceil(TIGHTEST_ROW * page->em), usual) : usual;
    fit_rows(page, tightest, usual);
    lose_rows_and_words(page);
    if (overflow(page) > 0)
        return fw_fail(error, FW_ERROR_USAGE,
                       "not even one row fits in a height of %s px; raise --size, lower "
                       "--fontsize, or add --bare",
                       fw_format_count(page->settings.height).text);

    fit_rows(page, settings->row_height, may_change_rows ? round(LOOSEST_ROW * page->em) : usual);
    page->spare = -overflow(page);
    try_again(page);
    return true;
}

/* Thin frames go first. Once only wide ones are left, rows do. */
static void fit_bytes(fw_page *page, fw_measure_fn *measure)
{
    fw_page_settings *settings = &page->settings;
    fw_min_width *least = &settings->min_width;
    while ((double)measure(page->scene) > page->settings.most_bytes && page->rows > 1) {
        double percent = least->is_percent ? least->amount : 100 * least->amount / page->width;
        int rows = MIN(*row_limit(page) ? *row_limit(page) : FW_DEFAULT_MAX_ROWS, page->rows);
        if (percent < 1)
            *least = (fw_min_width){MAX(ceil(percent * 120) / 100, 0.05), true, least->is_given};
        else if (rows > 1)
            *row_limit(page) = rows * 3 / 4;
        else if (page->settings.max_lanes > 1)
            page->settings.max_lanes /= 2;
        else
            return;
        page->is_thinned = true;
        try_again(page);
    }
}

fw_scene *fw_lay_out(const fw_graph *graph, const fw_page_settings *settings,
                     fw_measure_fn *measure, fw_error **error)
{
    const fw_view *view = graph->settings.view;
    if (view->check_page && !view->check_page(settings, error))
        return NULL;
    g_auto(fw_page) page = fw_page_start(graph, settings);
    try_again(&page);
    if (page.settings.most_height)
        lose_rows_and_words(&page);
    if (page.settings.most_bytes)
        fit_bytes(&page, measure);
    if (page.settings.most_height) /* the footer may have grown */
        lose_rows_and_words(&page);
    if (page.settings.height && !fit_height(&page, !settings->row_height, error))
        return NULL;
    page.scene->forms = page.forms;
    fw_scene_adopt(page.scene, g_steal_pointer(&page.pool));
    return g_steal_pointer(&page.scene);
}
