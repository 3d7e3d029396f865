/*
 * Meeting a height or a size in bytes. Nothing is scaled: the subject's options are changed a step
 * at a time, and the page is laid out again.
 */
#include "base/error.h"
#include "base/limits.h"
#include "layout/svg_size.h"
#include "layout/views.h"

#include <math.h>

#define TIGHTEST_ROW 1.3 /* in ems: any lower, and labels would have to shrink */
#define LOOSEST_ROW 2.2

static void try_again(fw_page *page)
{
    fw_page_restart(page);
    fw_lay_out(page);
}

static double overflow(const fw_page *page)
{
    return fw_page_height(page) - page->subject->medium.height;
}

/* Sets the height of rows to the most that fits, from `least` to `most`. */
static void fit_rows(fw_page *page, double least, double most)
{
    fw_options *options = page->subject->options;
    double fitting = floor(options->row_height - overflow(page) / MAX(page->rows, 1));
    double height = MAX(least, MIN(fitting, most));
    if (height != options->row_height) {
        options->row_height = height;
        try_again(page);
    }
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

static void cut(fw_page *page)
{
    enum {
        ROWS_WORTH_A_LANE = 6
    };
    fw_subject *subject = page->subject;
    int *depth = &subject->options->max_depth;
    int deepest = *depth ? *depth : FW_DEFAULT_MAX_ROWS;
    if (subject->chart && subject->chart->lanes->len > 1) {
        *depth = MIN(deepest, ROWS_WORTH_A_LANE);
        search(page, &subject->max_lanes, 1, subject->max_lanes);
    }
    search(page, depth, 1,
           MIN(deepest, (int)(subject->medium.height / page->scene->row_height) + 1));
}

/* Rows matter more than the words around them. */
static void cut_tersely(fw_page *page)
{
    enum {
        ROWS_WORTH_WORDS = 5
    };
    int depth = page->options->max_depth;
    int lanes = page->subject->max_lanes;
    for (;;) {
        if (overflow(page) > 0)
            cut(page);
        if (page->words == FW_WORDS_NO_LEGEND ||
            (overflow(page) <= 0 && (!page->has_cut || page->rows >= ROWS_WORTH_WORDS)))
            return;
        page->subject->options->max_depth = depth;
        page->subject->max_lanes = lanes;
        page->words++;
        try_again(page);
    }
}

static bool fit_height(fw_page *page, bool may_change_rows, fw_error **error)
{
    fw_options *options = page->subject->options;
    double usual = options->row_height;
    double tightest = may_change_rows ? MIN(ceil(TIGHTEST_ROW * page->em), usual) : usual;
    if (overflow(page) > 0 && !options->fold_chains && !page->subject->chart) {
        options->fold_chains = true;
        try_again(page);
    }
    fit_rows(page, tightest, may_change_rows ? round(LOOSEST_ROW * page->em) : usual);
    if (overflow(page) > 0)
        cut_tersely(page);
    if (overflow(page) > 0)
        return fw_fail(error, FW_ERROR_USAGE,
                       "not even one row fits in a height of %s px; raise --size, lower "
                       "--fontsize, or add --bare",
                       fw_format_count(page->subject->medium.height).text);

    page->spare = -overflow(page);
    try_again(page);
    return true;
}

/* Thin frames go first. Once only wide ones are left, rows do. */
static void fit_bytes(fw_page *page)
{
    fw_options *options = page->subject->options;
    fw_min_width *least = &options->min_width;
    while (fw_most_svg_bytes(page->scene) > page->subject->medium.most_bytes && page->rows > 1) {
        double percent = least->is_percent ? least->amount : 100 * least->amount / page->width;
        int rows = MIN(options->max_depth ? options->max_depth : FW_DEFAULT_MAX_ROWS, page->rows);
        if (percent < 1)
            *least = (fw_min_width){MAX(ceil(percent * 120) / 100, 0.05), true};
        else if (rows > 1)
            options->max_depth = rows * 3 / 4;
        else if (page->subject->max_lanes > 1)
            page->subject->max_lanes /= 2;
        else
            return;
        page->is_thinned = true;
        try_again(page);
    }
}

fw_scene *fw_scene_new(const fw_profile *profile, const fw_options *options, fw_error **error)
{
    options = fw_options_or_defaults(options);
    fw_subject *subject = fw_subject_new(profile, options, error);
    if (!subject)
        return NULL;

    g_auto(fw_page) page = fw_page_start(subject);
    fw_lay_out(&page);
    if (subject->medium.most_bytes)
        fit_bytes(&page);
    if (subject->medium.height && !fit_height(&page, !options->row_height, error))
        return NULL;
    return fw_page_finish(&page);
}
