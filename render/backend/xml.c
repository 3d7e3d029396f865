#include "backend/xml.h"

#include "base/units.h"

#include <string.h>

/* Not g_markup_escape_text(): scripts that read flamegraph.pl's tooltips expect ' to stay. */
void fw_xml_text(fw_sink *sink, const char *text)
{
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    for (;; text++) {
        size_t plain = strcspn(text, special);
        fw_sink_write(sink, text, plain);
        text += plain;
        if (!*text)
            return;
        fw_sink_put(sink, entities[strchr(special, *text) - special]);
    }
}

void fw_xml_comment(fw_sink *sink, const char *text)
{
    /* A comment has no escapes and may not hold "--". */
    fw_sink_put(sink, "<!-- ");
    for (const char *at = text; *at; at++) {
        fw_sink_write(sink, at, 1);
        if (at[0] == '-' && at[1] == '-')
            fw_sink_put(sink, " ");
    }
    fw_sink_put(sink, " -->\n");
}

static void open_attribute(fw_sink *sink, const char *name)
{
    fw_sink_put(sink, " ");
    fw_sink_put(sink, name);
    fw_sink_put(sink, "=\"");
}

void fw_xml_attribute(fw_sink *sink, const char *name, const char *value)
{
    open_attribute(sink, name);
    fw_xml_text(sink, value);
    fw_sink_put(sink, "\"");
}

void fw_xml_number(fw_sink *sink, const char *name, double value)
{
    open_attribute(sink, name);
    fw_sink_put(sink, fw_format_decimal(value).text);
    fw_sink_put(sink, "\"");
}

void fw_xml_colour(fw_sink *sink, const char *name, uint32_t rgb)
{
    char text[] = "#rrggbb\"";
    for (size_t i = strlen("#rrggbb"); --i > 0; rgb >>= 4)
        text[i] = "0123456789abcdef"[rgb & 0xf];
    open_attribute(sink, name);
    fw_sink_put(sink, text);
}
