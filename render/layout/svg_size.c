#include "layout/svg_size.h"

#include "layout/hatch.h"

/* The bytes of each piece's markup, without the text that it holds. */
enum {
    BOX = 125,
    TEXT = 50,
    SHAPED = 55,
    FAINT = 20,
    OUTLINE = 36,
    HATCH_LINE = 30,
    REST = 12000,
};

static double text_bytes(const char *text)
{
    double bytes = 0;
    for (; text && *text; text++)
        bytes += strchr("&<>\"", *text) ? strlen("&quot;") : 1;
    return bytes;
}

static double extra_bytes(const fw_extras *extras)
{
    if (!extras)
        return 0;
    double bytes = extras->link ? text_bytes(extras->link) + (double)strlen(" xlink:href=\"\"") : 0;
    for (const char *const *part = extras->attributes; part && *part; part++)
        bytes += text_bytes(*part) + (double)strlen("\"\"");
    return bytes;
}

static double box_bytes(const fw_box *box, bool is_outlined)
{
    return BOX + FAINT * box->is_faint + OUTLINE * is_outlined + extra_bytes(box->extras) +
           text_bytes(box->tooltip) + text_bytes(box->label.text) +
           TEXT * (!!box->label.text + !!box->share.text) +
           SHAPED * (box->label.extent.is_shaped + box->share.extent.is_shaped);
}

double fw_most_svg_bytes(const fw_scene *scene)
{
    bool is_basic = true;
    double bytes = REST + text_bytes(scene->description) + text_bytes(scene->notes);
    for (unsigned i = 0; i < scene->texts->len; i++) {
        const char *text = g_array_index(scene->texts, fw_text, i).text;
        is_basic &= fw_font_is_basic(text);
        bytes += 2 * TEXT + text_bytes(text);
    }
    for (unsigned i = 0; i < scene->marks->len; i++) {
        const fw_mark *mark = &g_array_index(scene->marks, fw_mark, i);
        bytes += 2 * TEXT;
        if (mark->type == FW_MARK_HATCH)
            bytes += HATCH_LINE * (mark->rect.width + mark->rect.height) / FW_HATCH_STEP;
    }
    for (unsigned i = 0; i < scene->boxes->len; i++) {
        const fw_box *box = &g_array_index(scene->boxes, fw_box, i);
        is_basic &= !box->label.text || fw_font_is_basic(box->label.text);
        bytes += box_bytes(box, scene->outline.type == FW_PAINT_RGB);
    }
    for (fw_weight weight = FW_REGULAR; weight < FW_WEIGHT_COUNT; weight++)
        bytes += (double)fw_font_web_file(weight, is_basic).size * 4 / 3;
    return bytes;
}
