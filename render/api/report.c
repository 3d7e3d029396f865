/* The library's calls that make reports and documents. */
#include "document/document.h"
#include "options/options.h"

fw_report *fw_report_new(const fw_profile *profile, fw_report_type type, const fw_options *options,
                         fw_error **error)
{
    g_autoptr(fw_settings) settings = fw_settings_new(options);
    fw_use use = FW_USE_SHARES;
    if (!fw_report_use(type, fw_profile_has_sides(profile, settings->select.metric), &use, error))
        return NULL;
    if (type == FW_REPORT_SOURCE)
        settings->select = fw_with_lines(settings->select);
    g_autoptr(fw_selection) selection = fw_selection_new(profile, &settings->select, use, error);
    return selection ? fw_report_of(selection, NULL, type, &settings->report, error) : NULL;
}

fw_document *fw_document_new(const fw_profile *profile, const fw_profile *diff,
                             const fw_options *options, fw_error **error)
{
    g_autoptr(fw_settings) s = fw_settings_new(options);
    fw_document_settings settings = {s->select, s->graph, s->page, s->report};
    fw_document *document = fw_document_of(profile, diff, &settings, error);
    if (document)
        fw_pool_keep(document->pool, g_steal_pointer(&s), (GDestroyNotify)fw_settings_free);
    return document;
}
