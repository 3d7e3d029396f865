/*
 * A document as Markdown that fits a pull request comment. Every text is cut to a known length, and
 * every list stops at a fixed offset in the file, so the size has a bound whatever the input.
 */
#include "document/document.h"
#include "model/names/ladder.h"
#include "report/markdown.h"

/* In bytes. */
enum {
    LONGEST_NAME = 240,
    LONGEST_SENTENCE = 600,
    END_OF_FINDINGS = 12000,
    END_OF_CHANGES = 30000,
    END_OF_FUNCTIONS = 52000,
    MOST_BYTES = 60000,

    /* A name, a place, a link, a caveat, and our own figures and words */
    AFTER_LAST_CHECK = FW_MARKDOWN_GROWTH * (2 * LONGEST_NAME + LONGEST_SENTENCE) + 1500,
    SHORTEST_ROW = 10,
    FUNCTIONS_WITH_LINES = 3,
};

G_STATIC_ASSERT(END_OF_FUNCTIONS + AFTER_LAST_CHECK <= MOST_BYTES);

typedef struct summary {
    fw_pool *pool;
    fw_sink sink;
    fw_sink *destination;
    size_t passed_on;
} summary;

static bool pass_on(void *closure, const void *data, size_t size)
{
    summary *s = closure;
    s->passed_on += size;
    fw_sink_write(s->destination, data, size);
    return true;
}

static size_t size_of(const summary *s)
{
    return s->passed_on + s->sink.used;
}

static char *cut(const char *text, size_t most)
{
    fw_slice head = fw_slice_head_utf8(fw_slice_of(text), most);
    return g_strdup_printf("%.*s%s", (int)head.size, head.data, text[head.size] ? "…" : "");
}

static char *shorten_name(const char *name)
{
    g_auto(GStrv) forms = fw_ladder(name);
    char **form = forms;
    while (strlen(*form) > LONGEST_NAME && form[1])
        form++;
    return cut(*form, LONGEST_NAME);
}

static void write_words(summary *s, const char *text, size_t most)
{
    g_autofree char *words = cut(text, most);
    fw_markdown_prose(&s->sink, words);
}

static void write_paragraph(summary *s, const char *text)
{
    g_autofree char *words = cut(text, LONGEST_SENTENCE);
    if (*words)
        fw_markdown_paragraph(&s->sink, words);
}

static void write_cut_notice(summary *s, size_t left, const char *where)
{
    fw_sink_printf(&s->sink, "\n… and %s more, cut to keep this within 60 KB; see %s.\n",
                   fw_format_count((double)left).text, where);
}

/* The first `rows` of a table, with its texts printable and short. */
static fw_table *abridge(fw_pool *pool, const fw_table *table, size_t rows)
{
    fw_table *copy = fw_table_new(pool, table->key, FW_FOR_PEOPLE);
    copy->links = table->links;
    fw_table_add_columns(copy, fw_table_column(table, 0), table->columns->len);
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < table->columns->len; column++) {
            const fw_column *about = fw_table_column(table, column);
            if (fw_column_is_numeric(about)) {
                fw_table_add_number(copy, fw_table_cell(table, row, column).number);
                continue;
            }
            g_autofree char *whole = fw_table_show(table, row, column);
            g_autofree char *text =
                about->type == FW_COLUMN_NAME ? shorten_name(whole) : cut(whole, LONGEST_NAME);
            fw_table_add_text(copy, text);
        }
    return copy;
}

static void write_functions(summary *s, const fw_report *report, size_t end)
{
    const fw_table *table = fw_report_table(report, "functions");
    size_t wanted = fw_table_rows_for(table, FW_FOR_PEOPLE);
    const fw_table *brief = abridge(s->pool, table, MIN(wanted, end / SHORTEST_ROW));
    g_autoptr(GArray) columns = fw_table_columns_for_people(brief);
    size_t row = 0;
    if (wanted > 0)
        fw_markdown_head(&s->sink, brief, columns);
    for (; row < brief->rows && size_of(s) < end; row++)
        fw_markdown_row(&s->sink, brief, row, columns);

    g_autofree char *remainder = fw_table_remainder(table);
    if (row < wanted)
        write_cut_notice(s, table->rows - row, "the PDF or JSON");
    else if (remainder)
        write_paragraph(s, remainder);
    for (unsigned i = 0; i < report->remarks->len; i++)
        write_paragraph(s, g_ptr_array_index(report->remarks, i));
}

static void write_finding(summary *s, const fw_finding *finding, const fw_links *links)
{
    bool is_function = finding->topic == FW_TOPIC_FUNCTION;
    g_autofree char *name =
        is_function ? shorten_name(finding->name) : cut(finding->name, LONGEST_NAME);
    g_autofree char *detail = cut(finding->detail, LONGEST_NAME);
    g_autofree char *reason = cut(finding->reason, LONGEST_NAME);
    fw_markdown_finding(&s->sink,
                        &(fw_finding){finding->topic, finding->outcome, name, detail, reason,
                                      finding->file, finding->line},
                        links);
}

static void write_verdict(summary *s, const fw_report *check, const GPtrArray *findings)
{
    fw_sink_put(&s->sink, "## ");
    write_words(s, check->verdict, LONGEST_NAME);
    fw_sink_put(&s->sink, "\n\n");
    unsigned count = 0;
    for (; count < findings->len && size_of(s) < END_OF_FINDINGS; count++)
        write_finding(s, g_ptr_array_index(findings, count), check->links);
    if (count < findings->len)
        write_cut_notice(s, findings->len - count, "the PDF or JUnit XML");
    write_paragraph(s, check->method);
    fw_sink_put(&s->sink, "\n");
}

static void write_headline(summary *s, const fw_headline *headline, bool is_first)
{
    fw_sink_put(&s->sink, is_first ? "## " : "### ");
    write_words(s, headline->title, LONGEST_NAME);
    fw_sink_put(&s->sink, "\n");
    write_paragraph(s, headline->subtitle);
    write_paragraph(s, headline->caption);

    fw_table *table = fw_table_new(s->pool, NULL, FW_FOR_PEOPLE);
    for (unsigned i = 0; i < headline->figure_count; i++) {
        g_autofree char *label = cut(headline->figures[i].label, LONGEST_NAME);
        fw_table_add_columns(table, &(fw_column){NULL, label, .type = FW_COLUMN_FIGURE}, 1);
    }
    for (unsigned i = 0; i < headline->figure_count; i++)
        fw_table_add_text(table, headline->figures[i].value.text);
    g_autoptr(GArray) columns = fw_table_columns_for_people(table);
    fw_markdown_head(&s->sink, table, columns);
    fw_markdown_row(&s->sink, table, 0, columns);
}

/* A function is begun only while there is ample room. */
static void write_hot_lines(summary *s, const fw_document *document)
{
    unsigned written = 0;
    for (unsigned i = 0; i < document->hot_lines->len && written < FUNCTIONS_WITH_LINES; i++) {
        const fw_table *table = g_ptr_array_index(document->hot_lines, i);
        if (!table || size_of(s) > END_OF_CHANGES)
            continue;
        fw_table *brief = abridge(s->pool, table, table->rows);
        g_autofree char *name = shorten_name(table->heading.name);
        g_autofree char *file = cut(table->heading.file, LONGEST_NAME);
        g_autofree char *figures = cut(table->heading.figures, LONGEST_NAME);
        g_autoptr(GArray) columns = fw_table_columns_for_people(brief);
        brief->heading = (fw_heading){name, file, figures, table->heading.line};
        fw_sink_put(&s->sink, written++ ? "" : "\n### Hot lines\n");
        fw_markdown_heading(&s->sink, brief);
        fw_markdown_head(&s->sink, brief, columns);
        for (size_t row = 0; row < brief->rows && size_of(s) < END_OF_FUNCTIONS; row++)
            fw_markdown_row(&s->sink, brief, row, columns);
    }
}

void fw_write_summary(const fw_document *document, fw_sink *sink)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    summary s = {pool, .destination = sink};
    s.sink = fw_sink_open(pass_on, &s);
    if (document->check)
        write_verdict(&s, document->check, document->headline->findings);
    if (document->diff_picture) {
        fw_sink_put(&s.sink, "### Changes\n");
        write_paragraph(&s, document->changes->header);
        write_functions(&s, document->changes, END_OF_CHANGES);
        fw_sink_put(&s.sink, "\n");
    }
    write_headline(&s, document->headline, !document->check);
    fw_sink_put(&s.sink, "\n### Top functions\n");
    write_functions(&s, document->top, END_OF_FUNCTIONS);
    write_hot_lines(&s, document);
    fw_sink_finish(&s.sink, NULL);
}
