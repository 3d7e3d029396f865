/*
 * A trend: where a history changed, and what is to blame. trend/ keeps the builds, fits a curve to
 * each function, has judge/ confirm where those move, and makes a table, charts and a page of that.
 */
#pragma once

#include "layout/scene.h"
#include "report/report.h"
#include "trend/changes.h"

struct fw_trend {
    fw_pool *pool;
    fw_graph_settings graph;
    fw_page_settings page;
    fw_curves curves;
    GArray *changes;   /* fw_trend_change */
    fw_report *report; /* with a finding for each change, in their order */
    const char *title, *caption;
    const char *answer; /* a sentence. These three are printable */
};

/* Borrows `history`, and the strings and patterns of the settings. */
fw_trend *fw_trend_of(const fw_history *history, const fw_graph_settings *graph,
                      const fw_page_settings *page, const fw_report_settings *report,
                      fw_error **error);

/* In `charts.c`. With `has_links`, the mark of change N leads to #change-N. */
fw_scene *fw_trend_charts(const fw_trend *trend, const fw_page_settings *settings, bool has_links);

/* In `page.c`. */
bool fw_write_trend_page(const fw_trend *trend, fw_sink *sink, fw_error **error);

/* A list of the changes in HTML. Each leads to its diff in the page at `address`. */
void fw_write_trend_list(const fw_trend *trend, const char *address, fw_sink *sink);

/* Only so many have a diff in the page: the latest. */
#define FW_MOST_TREND_DIFFS 12

static inline const fw_trend_change *fw_trend_change_at(const fw_trend *trend, unsigned index)
{
    return &g_array_index(trend->changes, fw_trend_change, index);
}

static inline bool fw_trend_has_diff(const fw_trend *trend, unsigned index)
{
    return index + FW_MOST_TREND_DIFFS >= trend->changes->len;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_trend, fw_trend_free)
