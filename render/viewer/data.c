#include "viewer/data.h"

#include "layout/summary.h"
#include "layout/view.h"
#include "viewer/diff_data.h"
#include "viewer/digits.h"
#include "viewer/values.h"

#include <math.h>

static json_t *describe_words(const fw_scene *scene)
{
    const fw_selection *selection = scene->graph->selection;
    bool is_bare = scene->settings.bare;
    g_autofree char *caption = fw_graph_caption(scene->graph, &scene->settings);
    return json_pack("{s:s, s:o, s:o, s:o, s:o, s:b}", "title", scene->title, "subtitle",
                     fw_printable_json(is_bare ? NULL : scene->settings.subtitle), "caption",
                     fw_printable_json(caption), "caveat",
                     fw_printable_json(selection->profile->caveat), "nameType",
                     fw_printable_json(scene->settings.name_type), "isPartial",
                     fw_selection_has_dropped(selection) || selection->removed.has_hidden);
}

static json_t *describe_look(const fw_scene *scene)
{
    const fw_graph *graph = scene->graph;
    const fw_page_settings *settings = &scene->settings;
    json_t *depths = json_array();
    for (fw_panel_type panel = FW_PANEL_CALLS; panel <= FW_PANEL_CALLEES; panel++)
        json_array_append_new(
            depths, json_integer(fw_graph_rules(graph, &scene->settings, panel).max_depth));

    return json_pack("{s:f, s:f, s:f, s:f, s:f, s:f, s:f, s:f, s:f, s:f, s:b, s:o, s:b, s:b, s:b}",
                     "width", scene->width, "height", scene->height, "margin",
                     scene->settings.margin, "graphTop", scene->graph_top, "graphBottom",
                     scene->graph_bottom, "em", settings->font_size, "rowHeight",
                     scene->settings.row_height, "labelSize", scene->label_face.size, "shareSize",
                     scene->share_face.size, "minWidth", settings->min_width.amount, "minIsPercent",
                     settings->min_width.is_percent, "maxDepths", depths, "foldsChains",
                     settings->fold_chains, "rounds", graph->settings.factor != 0, "trimsNeedles",
                     fw_graph_trims_needles(graph, settings));
}

const char *fw_viewer_theme(fw_theme theme)
{
    return theme == FW_THEME_AUTO ? "auto" : theme == FW_THEME_DARK ? "dark" : "light";
}

static json_t *describe_start(const fw_scene *scene)
{
    const fw_graph_settings *settings = &scene->graph->settings;
    return json_pack("{s:s, s:b, s:s, s:s, s:b}", "view", settings->view->name, "reverse",
                     settings->reverse, "order",
                     settings->order == FW_ORDER_NAME ? "name" : "weight", "theme",
                     fw_viewer_theme(scene->settings.theme), "split",
                     scene->graph->selection->settings.split_states);
}

static json_t *paint_to_json(fw_paint paint)
{
    return paint.type == FW_PAINT_RGB ? fw_colour_to_json((fw_colour){paint.rgb, paint.rgb}) : NULL;
}

static json_t *describe_colours(const fw_scene *scene, const fw_graph *graph)
{
    fw_colour match;
    json_t *colours = json_pack(
        "{s:o*, s:o*, s:o*}", "match",
        fw_graph_match_fill(graph, &scene->settings, &match) ? fw_colour_to_json(match) : NULL,
        "outline", paint_to_json(scene->settings.outline), "ground",
        scene->is_transparent ? NULL : fw_colour_to_json(scene->background[0]));
    const struct {
        const char *key;
        fw_colour colour;
    } fixed[] = {
        {"background", FW_BACKGROUND},
        {"ink", FW_INK},
        {"muted", fw_legible(FW_MUTED_INK, scene->background[0], FW_THEME_AUTO)},
        {"share", FW_SHARE_INK},
        {"bar", FW_BAR},
        {"rule", FW_RULE},
        {"matched", FW_MATCHED},
        {"unmatched", FW_UNMATCHED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        json_object_set_new(colours, fixed[i].key, fw_colour_to_json(fixed[i].colour));
    return colours;
}

/* For each character: its code, then its advance in each weight. Another font has none. */
static json_t *describe_font(const fw_scene *scene, bool is_whole)
{
    enum {
        LAST_BASIC = 0x7e,
        LAST = 0xfffd
    };
    g_autoptr(GString) advances = g_string_new(NULL);
    g_autoptr(GString) characters = g_string_new(is_whole ? "" : FW_BASIC_EXTRAS);
    for (gunichar c = ' '; c <= (is_whole ? LAST : LAST_BASIC); c++)
        if (fw_font_look_up(FW_REGULAR, c).id != 0)
            g_string_append_unichar(characters, c);

    for (const char *at = characters->str; *at && !scene->settings.font_family;
         at = g_utf8_next_char(at)) {
        fw_digits_append(advances, g_utf8_get_char(at));
        for (size_t i = 0; i < FW_WEIGHT_COUNT; i++)
            fw_digits_append(advances, (uint32_t)lround(fw_font_glyph((fw_weight)i, at).advance *
                                                        FW_FONT_UNITS));
    }
    return json_pack("{s:i, s:f, s:s}", "units", FW_FONT_UNITS, "capHeight", FW_CAP_HEIGHT,
                     "advances", advances->str);
}

void fw_viewer_data_describe(fw_viewer_data *data, const fw_scene *scene, const fw_graph *graph)
{
    json_t *kinds = json_pack("[s]", "");
    for (fw_kind kind = FW_KIND_UNKNOWN + 1; *fw_kind_name(kind); kind++)
        json_array_append_new(kinds, json_string(fw_kind_name(kind)));
    json_t *states = json_array();
    for (fw_state state = FW_STATE_NONE; state < FW_STATE_COUNT; state++)
        json_array_append_new(states, json_string(fw_state_name(state)));

    if (graph->diff)
        json_object_set_new(data->json, "diff", fw_diff_to_json(scene, graph));
    json_object_update_new(
        data->json,
        json_pack("{s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "digits", FW_DIGITS, "words",
                  describe_words(scene), "look", describe_look(scene), "start",
                  describe_start(scene), "colours", describe_colours(scene, graph), "font",
                  describe_font(scene, data->needs_whole_font), "kinds", kinds, "states", states));
}
