#include "viewer/diff_data.h"

#include "base/json_writer.h"
#include "viewer/values.h"

static size_t count_figures(const fw_comparison *comparison)
{
    return fw_comparison_has_samples(comparison) ? FW_MOST_FIGURES : FW_SIDES;
}

size_t fw_change_to_figures(const fw_comparison *comparison, fw_change change, double *figures)
{
    memcpy(figures, change.weights, sizeof change.weights);
    memcpy(figures + FW_SIDES, change.samples, sizeof change.samples);
    return count_figures(comparison);
}

size_t fw_figure_columns(const fw_comparison *comparison, int *columns)
{
    memcpy(columns, comparison->weights, sizeof comparison->weights);
    memcpy(columns + FW_SIDES, comparison->samples, sizeof comparison->samples);
    return count_figures(comparison);
}

static json_t *change_to_json(const fw_comparison *comparison, fw_change change)
{
    double figures[FW_MOST_FIGURES];
    size_t count = fw_change_to_figures(comparison, change, figures);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, fw_number_to_json(figures[i]));
    return list;
}

/* Null if noise is not known. */
static json_t *counting_to_json(const fw_bars *bars)
{
    const fw_counting *counting = &bars->counting;
    if (!bars->knows_noise)
        return json_null();
    return json_pack("{s:[i,i], s:o, s:f, s:f, s:f, s:f}", "runs", counting->runs[FW_BEFORE],
                     counting->runs[FW_AFTER], "whole",
                     change_to_json(bars->comparison, counting->whole), "period", counting->period,
                     "drift", counting->drift, "unchanged", counting->unchanged, "burst",
                     counting->burst);
}

json_t *fw_change_colours_to_json(const fw_diff *diff)
{
    json_t *levels = json_array();
    for (int level = 0; level < FW_CHANGE_LEVELS; level++)
        json_array_append_new(levels, fw_legend_entry_to_json(fw_change_entry(diff, level)));
    return json_pack("{s:o, s:o}", "levels", levels, "hatch", fw_colour_to_json(FW_HATCH));
}

json_t *fw_diff_to_json(const fw_scene *scene, const fw_graph *graph)
{
    const fw_comparison *c = graph->diff->comparison;
    json_t *json = json_pack(
        "{s:i, s:b, s:b, s:[f,f], s:o, s:o, s:s, s:o}", "shown", c->shown, "isDifference",
        c->is_difference, "isNormalized", graph->selection->settings.normalize, "scales",
        c->scales[FW_BEFORE], c->scales[FW_AFTER], "whole", change_to_json(c, c->whole),
        "selfChange", change_to_json(c, scene->function_self.change), "absent", fw_absent_word(c),
        "finding", fw_printable_json(scene->settings.bare ? NULL : scene->graph->finding));
    json_object_update_new(json, fw_change_colours_to_json(graph->diff));
    json_object_set_new(json, "counting", counting_to_json(graph->diff->bars));
    json_object_set_new(json, "leastRatio", json_real(graph->diff->bars->least_ratio));
    if (fw_comparison_is_by_samples(c))
        json_object_set_new(
            json, "sampleScales",
            json_pack("[f,f]", c->sample_scales[FW_BEFORE], c->sample_scales[FW_AFTER]));
    return json;
}
