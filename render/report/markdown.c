/* Reports as GitHub's Markdown, in which no name can become a link, a tag, a mention or a cell. */
#include "report/markdown.h"

#include "base/redact.h"

#include <string.h>

enum {
    DEEPEST_INDENT = 40
};

static bool is_special(const char *text, const char *at)
{
    bool is_first = at == text;
    switch (*at) {
    case '_': /* inside a word it is a letter */
        return is_first || !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(at[1]);
    case ':': /* a link's scheme, or an emoji */
        return at[1] != ' ';
    case '.': /* "www.", or a numbered list */
        return (at - text >= 3 && g_ascii_strncasecmp(at - 3, "www", 3) == 0) ||
               (at[1] == ' ' && (size_t)(at - text) == strspn(text, "0123456789"));
    case ' ':
    case '-':
    case '+':
    case ')':
        return (size_t)(at - text) == strspn(text, "0123456789") && (is_first || *at == ')');
    default:
        return strchr("\\`*[]<>&|#~$@", *at) != NULL;
    }
}

/* Markdown is written to be posted. */
static char *without_homes(const char *text)
{
    char *copy = g_strdup(text);
    fw_redact_homes(copy);
    return copy;
}

void fw_markdown_prose(fw_sink *sink, const char *prose)
{
    g_autofree char *text = without_homes(prose);
    for (const char *at = text; *at; at++) {
        if (is_special(text, at))
            fw_sink_printf(sink, "&#%d;", *at);
        else
            fw_sink_write(sink, at, 1);
    }
}

/* Parsers disagree about a bar or a backtick in a table's code span, so such a name gets none. */
void fw_markdown_code(fw_sink *sink, const char *code)
{
    g_autofree char *text = without_homes(code);
    if (!*text || strpbrk(text, "|`") || g_str_has_suffix(text, "\\"))
        fw_markdown_prose(sink, text);
    else
        fw_sink_join(sink, "`", text, "`", NULL);
}

static void write_name(fw_sink *sink, const char *name, fw_branch branch)
{
    for (uint32_t level = 0; level < MIN(branch.depth, DEEPEST_INDENT); level++)
        fw_sink_put(sink, "&emsp;");
    if (branch.depth > DEEPEST_INDENT)
        fw_sink_printf(sink, "%u› ", branch.depth);
    fw_markdown_code(sink, name);
    if (branch.repeats > 1)
        fw_sink_printf(sink, " (%zux)", branch.repeats);
}

static void write_source(fw_sink *sink, const char *text)
{
    size_t indent = strspn(text, " ");
    for (size_t i = 0; i < MIN(indent, DEEPEST_INDENT); i++)
        fw_sink_put(sink, "&nbsp;");
    fw_markdown_code(sink, text + indent);
}

void fw_markdown_place(fw_sink *sink, const char *place, const char *link)
{
    fw_sink_put(sink, link ? " at [" : " at ");
    fw_markdown_code(sink, place);
    if (link)
        fw_sink_join(sink, "](", link, ")", NULL);
}

void fw_markdown_heading(fw_sink *sink, const fw_table *table)
{
    const fw_heading *heading = &table->heading;
    g_autofree char *place = fw_heading_place(heading);
    g_autofree char *link = fw_link_to(table->links, heading->file, heading->line);
    fw_sink_put(sink, "\n#### ");
    fw_markdown_code(sink, heading->name);
    fw_markdown_place(sink, place, link);
    fw_sink_put(sink, "\n");
    fw_markdown_paragraph(sink, heading->figures);
}

void fw_markdown_row(fw_sink *sink, const fw_table *table, size_t row, const GArray *columns)
{
    for (unsigned i = 0; i < columns->len; i++) {
        size_t column = g_array_index(columns, size_t, i);
        fw_column_type type = fw_table_column(table, column)->type;
        g_autofree char *text = fw_table_show(table, row, column);
        g_autofree char *link = *text ? fw_table_link(table, row, column) : NULL;
        fw_sink_put(sink, link ? "| [" : "| ");
        if (type == FW_COLUMN_CODE)
            write_source(sink, text);
        else if (type == FW_COLUMN_NAME)
            write_name(sink, text, fw_table_branch(table, row));
        else if (type == FW_COLUMN_LOCATION)
            fw_markdown_code(sink, text);
        else if (type == FW_COLUMN_WORD)
            fw_markdown_prose(sink, text);
        else
            fw_sink_put(sink, text);
        if (link)
            fw_sink_join(sink, "](", link, ")", NULL);
        fw_sink_put(sink, " ");
    }
    fw_sink_put(sink, "|\n");
}

void fw_markdown_paragraph(fw_sink *sink, const char *text)
{
    fw_sink_put(sink, "\n");
    fw_markdown_prose(sink, text);
    fw_sink_put(sink, "\n");
}

void fw_markdown_head(fw_sink *sink, const fw_table *table, const GArray *columns)
{
    g_autoptr(GString) rule = g_string_new(NULL);
    fw_sink_put(sink, "\n");
    for (unsigned i = 0; i < columns->len; i++) {
        const fw_column *about = fw_table_column(table, g_array_index(columns, size_t, i));
        g_autofree char *heading = fw_printable(about->heading);
        fw_sink_put(sink, "| ");
        fw_markdown_prose(sink, heading);
        fw_sink_put(sink, " ");
        g_string_append(rule, fw_column_is_figure(about) ? "| ---: " : "| --- ");
    }
    fw_sink_join(sink, "|\n", rule->str, "|\n", NULL);
}

static void write_table(fw_sink *sink, const fw_table *table)
{
    g_autoptr(GArray) columns = fw_table_columns_for_people(table);
    size_t rows = fw_table_rows_for(table, FW_FOR_PEOPLE);
    if (table->heading.name)
        fw_markdown_heading(sink, table);
    if (rows > 0)
        fw_markdown_head(sink, table, columns);
    for (size_t row = 0; row < rows; row++)
        fw_markdown_row(sink, table, row, columns);
    g_autofree char *remainder = fw_table_remainder(table);
    if (remainder)
        fw_markdown_paragraph(sink, remainder);
}

void fw_markdown_finding(fw_sink *sink, const fw_finding *finding, const fw_links *links)
{
    fw_sink_put(sink, "- ");
    bool is_ours = finding->topic == FW_TOPIC_TOTAL || finding->topic == FW_TOPIC_NOISE;
    (is_ours ? fw_markdown_prose : fw_markdown_code)(sink, finding->name);
    g_autofree char *link = finding->file ? fw_link_to(links, finding->file, finding->line) : NULL;
    if (*fw_finding_place(finding))
        fw_markdown_place(sink, fw_finding_place(finding), link);
    fw_sink_put(sink, " ");
    fw_markdown_prose(sink, finding->reason);
    fw_sink_put(sink, "\n");
}

static void write_verdict(fw_sink *sink, const fw_report *report)
{
    fw_sink_put(sink, "**");
    fw_markdown_prose(sink, report->verdict);
    fw_sink_put(sink, "**\n\n");
    for (unsigned i = 0; i < report->findings->len; i++)
        fw_markdown_finding(sink, fw_report_finding(report, i), report->links);
    fw_markdown_paragraph(sink, report->method);
    fw_sink_put(sink, "\n");
}

void fw_print_markdown(const fw_report *report, fw_sink *sink)
{
    if (report->verdict)
        write_verdict(sink, report);
    fw_markdown_prose(sink, report->header);
    fw_sink_put(sink, "\n");
    for (unsigned i = 0; i < report->tables->len; i++)
        write_table(sink, g_ptr_array_index(report->tables, i));
    for (unsigned i = 0; i < report->remarks->len; i++)
        fw_markdown_paragraph(sink, g_ptr_array_index(report->remarks, i));
}
