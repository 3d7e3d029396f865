#include "backend/markup_style.h"

#include "model/index.h"

typedef struct inventory {
    fw_markup_style *style;
    GHashTable *lights;
} inventory;

static void note_colour(inventory *used, fw_colour colour)
{
    if (g_hash_table_add(used->lights, GUINT_TO_POINTER(colour.light)))
        g_array_append_val(used->style->colours, colour);
}

static void note_text(inventory *used, const fw_text *text)
{
    if (!text->text)
        return;
    used->style->has_weight[text->face.weight] = true;
    used->style->needs_whole_font[text->face.weight] |= !fw_font_is_basic(text->text);
    note_colour(used, text->ink);
}

static void take_inventory(inventory *used, const fw_scene *scene)
{
    note_colour(used, scene->background[0]);
    note_colour(used, scene->background[1]);
    note_colour(used, FW_INK);
    for (unsigned i = 0; i < scene->texts->len; i++)
        note_text(used, &g_array_index(scene->texts, fw_text, i));
    for (unsigned i = 0; i < scene->marks->len; i++)
        note_colour(used, g_array_index(scene->marks, fw_mark, i).colour);
    for (unsigned i = 0; i < scene->boxes->len; i++) {
        const fw_box *box = &g_array_index(scene->boxes, fw_box, i);
        note_colour(used, box->fill);
        note_text(used, &box->label);
        note_text(used, &box->share);
    }
}

static void write_font(fw_sink *sink, fw_weight weight, bool basic)
{
    fw_slice file = fw_font_web_file(weight, basic);
    g_autofree char *encoded = g_base64_encode((const guchar *)file.data, file.size);
    fw_sink_join(sink, "@font-face{font-family:'" FW_FONT_FAMILY "';font-weight:",
                 weight == FW_BOLD ? "700" : "400", ";src:url(data:font/woff2;base64,", encoded,
                 ")}\n", NULL);
}

/* Selecting by the light colour saves every element a class. */
static void write_dark_rule(const fw_markup_style *style, const char *property, fw_colour colour,
                            fw_sink *sink)
{
    if (colour.dark != colour.light)
        fw_sink_printf(sink, ".%s [%s=\"#%06x\"]{%s:#%06x}\n", style->name, property, colour.light,
                       property, colour.dark);
}

static void write_dark_theme(const fw_markup_style *style, fw_sink *sink)
{
    fw_sink_put(sink, "@media (prefers-color-scheme:dark){\n");
    if (style->scene->is_transparent) /* in a window of its own, it would be on white */
        fw_sink_printf(sink, ".%s:root{color-scheme:dark}\n", style->name);
    for (unsigned i = 0; i < style->colours->len; i++)
        write_dark_rule(style, "fill", g_array_index(style->colours, fw_colour, i), sink);
    write_dark_rule(style, "stroke", FW_MUTED_INK, sink);
    write_dark_rule(style, "stroke", FW_BACKGROUND, sink);
    if (style->scene->graph && style->scene->graph->diff)
        write_dark_rule(style, "stroke", FW_HATCH, sink);
    for (int end = 0; end < 2 && fw_scene_has_gradient(style->scene); end++)
        write_dark_rule(style, "stop-color", style->scene->background[end], sink);
    fw_sink_put(sink, "}\n");
}

fw_markup_style fw_markup_style_of(const fw_scene *scene, bool needs_whole_font)
{
    fw_markup_style style = {
        .scene = scene,
        .needs_whole_font = {needs_whole_font, needs_whole_font},
        .colours = g_array_new(FALSE, FALSE, sizeof(fw_colour)),
    };
    g_autoptr(GHashTable) lights = g_hash_table_new(NULL, NULL);
    take_inventory(&(inventory){&style, lights}, scene);

    uint32_t hash = scene->settings.theme;
    for (unsigned i = 0; i < style.colours->len; i++) {
        fw_colour colour = g_array_index(style.colours, fw_colour, i);
        hash = fw_hash_pair(hash, fw_hash_pair(colour.light, colour.dark));
    }
    g_snprintf(style.name, sizeof style.name, "fw-%08x", hash);
    return style;
}

void fw_markup_style_write(const fw_markup_style *style, fw_sink *sink)
{
    fw_sink_put(sink, "<style>\n");
    for (fw_weight weight = FW_REGULAR; weight < FW_WEIGHT_COUNT; weight++)
        if (style->has_weight[weight] && !style->scene->settings.font_family)
            write_font(sink, weight, !style->needs_whole_font[weight]);
    if (style->scene->settings.theme == FW_THEME_AUTO)
        write_dark_theme(style, sink);
    fw_sink_put(sink, "</style>\n");
}

void fw_markup_style_clear(fw_markup_style *style)
{
    g_array_unref(style->colours);
}
