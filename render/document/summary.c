/*
 * A document as Markdown: one screen of a pull request, with the rest folded away. Every text is
 * cut to a known length, and every list stops at a fixed offset in the file, so the size has a
 * bound whatever the input.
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
    ON_FIRST_SCREEN = 5, /* of any list */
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
                                      finding->file, .line = finding->line},
                        links);
}

static void write_lead(summary *s, const fw_lead *lead, const fw_links *links)
{
    write_finding(s, &lead->finding, links);
    if (!lead->lines)
        return;
    g_autofree char *share = fw_table_show(lead->lines, lead->hottest, FW_LEAD_SHARE);
    g_autofree char *link = fw_table_link(lead->lines, lead->hottest, FW_LEAD_PLACE);
    const fw_table *brief = abridge(s->pool, lead->lines, lead->lines->rows);
    g_autofree char *place = fw_table_show(brief, lead->hottest, FW_LEAD_PLACE);
    g_autofree char *code = fw_table_show(brief, lead->hottest, FW_LEAD_CODE);
    fw_sink_join(&s->sink, "  - ", share, " of it is", NULL);
    fw_markdown_place(&s->sink, place, link && strlen(link) < LONGEST_SENTENCE ? link : NULL);
    if (*code)
        fw_sink_put(&s->sink, ": ");
    fw_markdown_code(&s->sink, code);
    fw_sink_put(&s->sink, "\n");
}

/* `title` is ours. */
static void open_fold(summary *s, const char *title)
{
    fw_sink_join(&s->sink, "\n<details><summary>", title, "</summary>\n", NULL);
}

static void close_fold(summary *s)
{
    fw_sink_put(&s->sink, "\n</details>\n");
}

/* Failures come first. Those past the first screen are folded. */
static void write_findings(summary *s, const GArray *leads, const fw_report *check)
{
    g_autoptr(GArray) all = g_array_copy((GArray *)leads);
    for (unsigned i = 0; i < check->findings->len; i++)
        if (fw_report_finding(check, i)->outcome != FW_OUTCOME_FAILED)
            g_array_append_vals(all, &(fw_lead){.finding = *fw_report_finding(check, i)}, 1);
    g_autofree char *more =
        g_strdup_printf("%s more", fw_format_count((double)all->len - ON_FIRST_SCREEN).text);
    unsigned count = 0;
    for (; count < all->len && size_of(s) < END_OF_FINDINGS; count++) {
        if (count == ON_FIRST_SCREEN)
            open_fold(s, more);
        fw_sink_put(&s->sink, count == 0 || count == ON_FIRST_SCREEN ? "\n" : "");
        write_lead(s, &g_array_index(all, fw_lead, count), check->links);
    }
    if (count < all->len)
        write_cut_notice(s, all->len - count, "the PDF or JUnit XML");
    if (count > ON_FIRST_SCREEN)
        close_fold(s);
}

static void write_heading(summary *s, bool is_first, const char *lead, const char *text)
{
    fw_sink_join(&s->sink, is_first ? "## " : "\n### ", lead, NULL);
    write_words(s, text, LONGEST_NAME);
    fw_sink_put(&s->sink, "\n");
}

static void write_hot_spots(summary *s, const fw_document *document)
{
    write_heading(s, !document->check, "Hot spots of ", document->headline->title);
    write_paragraph(s, document->headline->subtitle);
    write_paragraph(s, document->headline->caption);
    fw_sink_put(&s->sink, "\n");
    for (unsigned i = 0; i < document->hot_spots->len && size_of(s) < END_OF_CHANGES; i++)
        write_lead(s, &g_array_index(document->hot_spots, fw_lead, i), document->top->links);
}

static void write_trend(summary *s, const fw_trend *trend)
{
    fw_sink_put(&s->sink, "\n**Trend:** ");
    write_words(s, trend->answer, LONGEST_SENTENCE);
    fw_sink_put(&s->sink, "\n");
    if (trend->changes->len < 2)
        return;
    open_fold(s, "All changes of the trend");
    fw_sink_put(&s->sink, "\n");
    for (unsigned i = trend->changes->len; i-- > 0 && size_of(s) < END_OF_CHANGES;)
        write_finding(s, fw_report_finding(trend->report, i), trend->report->links);
    close_fold(s);
}

static void write_figures(summary *s, const fw_headline *headline)
{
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
        if (written++ == 0)
            open_fold(s, "Hot lines");
        fw_markdown_heading(&s->sink, brief);
        fw_markdown_head(&s->sink, brief, columns);
        for (size_t row = 0; row < brief->rows && size_of(s) < END_OF_FUNCTIONS; row++)
            fw_markdown_row(&s->sink, brief, row, columns);
    }
    if (written > 0)
        close_fold(s);
}

void fw_write_summary(const fw_document *document, fw_sink *sink)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    summary s = {pool, .destination = sink};
    s.sink = fw_sink_open(pass_on, &s);
    if (document->check) {
        write_heading(&s, true, "", document->check->verdict);
        write_findings(&s, document->failures, document->check);
        write_paragraph(&s, document->method);
    }
    if (!document->diff_picture)
        write_hot_spots(&s, document);
    else if (!document->check)
        write_heading(&s, true, "", document->headline->title);
    if (document->trend)
        write_trend(&s, document->trend);
    if (document->diff_picture) {
        open_fold(&s, "Changes");
        write_paragraph(&s, document->changes->header);
        write_functions(&s, document->changes, END_OF_CHANGES);
        close_fold(&s);
    }
    open_fold(&s, "Top functions");
    write_paragraph(&s, document->diff_picture ? document->top->header : "");
    write_figures(&s, document->headline);
    write_functions(&s, document->top, END_OF_FUNCTIONS);
    close_fold(&s);
    write_hot_lines(&s, document);
    fw_sink_finish(&s.sink, NULL);
}
