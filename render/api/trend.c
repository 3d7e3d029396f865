/* The library's calls that make a history and its trend. */
#include "trend/trend.h"
#include "layout/preset.h"
#include "options/options.h"

fw_history *fw_history_new(const fw_options *options)
{
    fw_settings *s = fw_settings_new(options);
    fw_history *history = fw_history_of(&s->select, &s->report.judge, &s->read.merge);
    fw_pool_keep(history->pool, s, (GDestroyNotify)fw_settings_free);
    return history;
}

fw_trend *fw_trend_new(const fw_history *history, const fw_options *options, fw_error **error)
{
    g_autoptr(fw_settings) s = fw_settings_new(options);
    fw_trend *trend = fw_page_choose_font(&s->page, &s->select.messages, error)
                          ? fw_trend_of(history, &s->graph, &s->page, &s->report, error)
                          : NULL;
    if (trend)
        fw_pool_keep(trend->pool, g_steal_pointer(&s), (GDestroyNotify)fw_settings_free);
    return trend;
}
