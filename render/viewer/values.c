#include "viewer/values.h"

json_t *fw_printable_json(const char *text)
{
    g_autofree char *printable = fw_printable(text ? text : "");
    return json_string(printable);
}

json_t *fw_colour_to_json(fw_colour colour)
{
    return json_pack("[o,o]", json_sprintf("#%06x", colour.light),
                     json_sprintf("#%06x", colour.dark));
}

json_t *fw_viewer_metric(const fw_metric *metric)
{
    return json_pack("{s:o, s:s, s:o, s:b}", "name", fw_printable_json(metric->name), "unit",
                     fw_unit_name(metric->unit), "label", fw_printable_json(metric->label),
                     "isCalls", metric->role == FW_ROLE_CALLS);
}

json_t *fw_legend_entry_to_json(fw_legend_entry entry)
{
    return json_pack("{s:o, s:o}", "name", fw_printable_json(entry.name), "colour",
                     fw_colour_to_json(entry.colour));
}
