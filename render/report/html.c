#include "report/html.h"

#include "model/names/ladder.h"

enum {
    LONGEST_NAME = 160 /* bytes, before a shorter form is taken */
};

void fw_html_text(fw_sink *sink, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    fw_sink_put(sink, escaped);
}

void fw_html_element(fw_sink *sink, const char *tag, const char *attributes, const char *text)
{
    if (!*text)
        return;
    fw_sink_join(sink, "<", tag, attributes, ">", NULL);
    fw_html_text(sink, text);
    fw_sink_join(sink, "</", tag, ">", NULL);
}

/* `link` may be NULL. */
static void write_linked(fw_sink *sink, const char *text, const char *link)
{
    if (!link) {
        fw_html_text(sink, text);
        return;
    }
    g_autofree char *attributes =
        g_markup_printf_escaped(" href=\"%s\" rel=\"noopener noreferrer\"", link);
    fw_html_element(sink, "a", attributes, text);
}

static void write_subject(fw_sink *sink, const fw_finding *finding, const fw_links *links)
{
    if (finding->topic == FW_TOPIC_TOTAL || finding->topic == FW_TOPIC_NOISE) {
        fw_html_element(sink, "b", "", finding->topic == FW_TOPIC_TOTAL ? "The total" : "Noise");
        return;
    }
    g_auto(GStrv) forms = fw_ladder(finding->name);
    char **form = forms;
    while (strlen(*form) > LONGEST_NAME && form[1])
        form++;
    fw_html_element(sink, "b", "", *form);
    if (!*fw_finding_place(finding))
        return;
    g_autofree char *link = finding->file ? fw_link_to(links, finding->file, finding->line) : NULL;
    fw_sink_put(sink, " <span class=\"fw-muted\">");
    write_linked(sink, fw_finding_place(finding), link);
    fw_sink_put(sink, "</span>");
}

void fw_html_finding(fw_sink *sink, const fw_finding *finding, const fw_links *links)
{
    write_subject(sink, finding, links);
    fw_sink_put(sink, " ");
    fw_html_text(sink, finding->reason);
    fw_sink_put(sink, ".");
}

static const char *class_of(const fw_column *column)
{
    return fw_column_is_figure(column)      ? " class=\"fw-figure\""
           : column->type == FW_COLUMN_CODE ? " class=\"fw-code\""
                                            : "";
}

void fw_html_table(fw_sink *sink, const fw_table *table)
{
    g_autoptr(GArray) list = fw_table_columns_for_people(table);
    const size_t *columns = (const size_t *)list->data;
    fw_sink_put(sink, "<table>\n<tr>");
    for (unsigned i = 0; i < list->len; i++)
        fw_html_element(sink, "th", class_of(fw_table_column(table, columns[i])),
                        fw_table_column(table, columns[i])->heading);
    for (size_t row = 0; row < fw_table_rows_for(table, FW_FOR_PEOPLE); row++) {
        fw_sink_put(sink, "</tr>\n<tr>");
        for (unsigned i = 0; i < list->len; i++) {
            g_autofree char *text = fw_table_show(table, row, columns[i]);
            g_autofree char *link = fw_table_link(table, row, columns[i]);
            fw_sink_join(sink, "<td", class_of(fw_table_column(table, columns[i])), ">", NULL);
            write_linked(sink, text, link);
            fw_sink_put(sink, "</td>");
        }
    }
    fw_sink_put(sink, "</tr>\n</table>\n");
}
