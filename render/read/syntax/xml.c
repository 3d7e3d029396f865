#include "read/syntax/xml.h"

#include "base/limits.h"
#include "base/printable.h"

enum {
    CHUNK = 64 << 10,
    DEEPEST = 1000,
};

typedef struct document {
    const GMarkupParser *parser;
    void *state;
    size_t depth;
    size_t unused; /* bytes since the last element */
    bool has_ended;
} document;

const char *fw_xml_find_root(fw_slice text, const char *root)
{
    g_autofree char *tag = g_strconcat("<", root, NULL);
    for (const char *found; (found = fw_slice_find(text, tag));) {
        fw_slice before = fw_slice_between(text.data, found);
        fw_slice line = fw_slice_trim(fw_slice_after_last(before, '\n'));
        text = fw_slice_between(found + strlen(tag), fw_slice_end(text));
        bool is_whole = text.size > 0 && (text.data[0] == '>' || g_ascii_isspace(text.data[0]));
        if (is_whole &&
            (line.size == 0 || fw_slice_starts(line, "<?") || fw_slice_starts(line, "<!")))
            return found;
    }
    return NULL;
}

static void on_start(GMarkupParseContext *context, const char *name, const char **names,
                     const char **values, gpointer data, GError **error)
{
    document *d = data;
    d->unused = 0;
    if (++d->depth > DEEPEST)
        g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_PARSE, "it nests too deeply");
    else
        d->parser->start_element(context, name, names, values, d->state, error);
}

/* Only an error stops the parser before the end of a chunk. */
static void on_end(GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
    document *d = data;
    d->parser->end_element(context, name, d->state, error);
    d->has_ended = --d->depth == 0;
    if (d->has_ended)
        g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_PARSE, "");
}

static void on_text(GMarkupParseContext *context, const char *text, gsize size, gpointer data,
                    GError **error)
{
    document *d = data;
    d->parser->text(context, text, size, d->state, error);
}

void fw_xml_read(fw_source *source, const char *root, const GMarkupParser *parser, void *state)
{
    static const GMarkupParser relay = {on_start, on_end, .text = on_text};
    fw_slice head = fw_source_peek(source, CHUNK);
    const char *start = fw_xml_find_root(head, root);
    fw_source_consume(source, start ? (size_t)(start - head.data) : 0);

    document d = {parser, .state = state};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&relay, 0, &d, NULL);
    g_autoptr(GError) error = NULL;
    for (fw_slice chunk; !error && (chunk = fw_source_peek(source, CHUNK + 1)).size > 0;) {
        /* flamegraph.pl cuts its labels by bytes, even inside a character. */
        chunk = fw_slice_head_utf8(chunk, CHUNK);
        g_autofree char *text = g_utf8_make_valid(chunk.data, (gssize)chunk.size);
        fw_source_consume(source, MAX(chunk.size, 1));
        g_markup_parse_context_parse(context, text, -1, &error);
        if ((d.unused += chunk.size) > FW_MAX_LINE)
            fw_log_fail(source->log, 0, "an XML element is past the limit of 64 MiB");
        if (source->log->error)
            return;
    }
    g_autofree char *cause = error ? fw_printable(error->message) : NULL;
    if (!d.has_ended && cause)
        fw_log_fail(source->log, 0, "the XML is damaged near byte %" G_GUINT64_FORMAT " (%s)",
                    fw_source_offset(source), cause);
    else if (!d.has_ended && !source->truncated)
        fw_log_warn(source->log, 0, "the XML is truncated; what is complete is used");
}

fw_slice fw_xml_find_attribute(const char **names, const char **values, const char *name)
{
    for (size_t i = 0; names[i]; i++)
        if (g_str_equal(names[i], name))
            return fw_slice_of(values[i]);
    return fw_slice_of("");
}
