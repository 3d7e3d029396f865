#include "backend/markup_style.h"

/* What the scene uses, so that nothing else is embedded. */
typedef struct inventory {
    bool has_weight[FW_WEIGHT_COUNT];
    bool needs_whole_font[FW_WEIGHT_COUNT];
    GArray *colours; /* fw_colour, distinct, in order of first use */
} inventory;

static void note_colour(inventory *used, fw_colour colour)
{
    for (unsigned i = 0; i < used->colours->len; i++)
        if (g_array_index(used->colours, fw_colour, i).light == colour.light)
            return;
    g_array_append_val(used->colours, colour);
}

static void note_text(inventory *used, const fw_text *text)
{
    if (!text->text)
        return;
    used->has_weight[text->face.weight] = true;
    used->needs_whole_font[text->face.weight] |= !fw_font_is_basic(text->text);
    note_colour(used, text->ink);
}

static void take_inventory(inventory *used, const fw_scene *scene)
{
    note_colour(used, FW_BACKGROUND);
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
static void write_dark_theme(fw_sink *sink, const GArray *colours)
{
    fw_sink_put(sink, "@media (prefers-color-scheme:dark){\n");
    for (unsigned i = 0; i < colours->len; i++) {
        fw_colour colour = g_array_index(colours, fw_colour, i);
        fw_sink_printf(sink, "." FW_AUTO_THEME_CLASS " [fill=\"#%06x\"]{fill:#%06x}\n",
                       colour.light, colour.dark);
    }
    fw_sink_printf(sink, "." FW_AUTO_THEME_CLASS " [stroke=\"#%06x\"]{stroke:#%06x}\n}\n",
                   FW_MUTED_INK.light, FW_MUTED_INK.dark);
}

void fw_write_markup_style(const fw_scene *scene, bool needs_whole_font, fw_sink *sink)
{
    g_autoptr(GArray) colours = g_array_new(FALSE, FALSE, sizeof(fw_colour));
    inventory used = {.needs_whole_font = {needs_whole_font, needs_whole_font}, .colours = colours};
    take_inventory(&used, scene);

    fw_sink_put(sink, "<style>\n");
    for (fw_weight weight = FW_REGULAR; weight < FW_WEIGHT_COUNT; weight++)
        if (used.has_weight[weight])
            write_font(sink, weight, !used.needs_whole_font[weight]);
    if (scene->theme == FW_THEME_AUTO)
        write_dark_theme(sink, colours);
    fw_sink_put(sink, "</style>\n");
}
