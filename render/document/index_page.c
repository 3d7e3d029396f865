/* A document as HTML: the answer, then the viewer, then links to the files of `report`. */
#include "document/document.h"
#include "report/html.h"
#include "viewer/picture.h"

static void write_sides(const fw_finding *finding, fw_sink *sink)
{
    double most = MAX(finding->weights[FW_BEFORE], finding->weights[FW_AFTER]);
    if (!(most > 0))
        return;
    fw_sink_put(sink, "<table class=\"fw-sides\">\n");
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++)
        fw_sink_join(
            sink, "<tr><th>", side == FW_BEFORE ? "Before" : "After",
            "</th><td class=\"fw-figure\">", finding->sides[side].text,
            "</td><td><i style=\"width:", fw_format_share(finding->weights[side], most, 1).text,
            "\"></i></td></tr>\n", NULL);
    fw_sink_put(sink, "</table>\n");
}

static void write_lead(const fw_lead *lead, const fw_links *links, fw_sink *sink)
{
    fw_sink_put(sink, "<div class=\"fw-lead\">\n<h3>");
    fw_html_finding(sink, &lead->finding, links);
    fw_sink_put(sink, "</h3>\n");
    write_sides(&lead->finding, sink);
    if (lead->lines)
        fw_html_table(sink, lead->lines);
    if (lead->zoom) {
        fw_sink_put(sink, "<p class=\"fw-ways\"><a href=\"");
        fw_html_text(sink, lead->zoom);
        fw_sink_put(sink, "\">Zoom to it</a> <a href=\"");
        fw_html_text(sink, lead->sandwich);
        fw_sink_put(sink, "\">Callers and callees</a></p>\n");
    }
    fw_sink_put(sink, "</div>\n");
}

static void write_verdict(const fw_document *document, fw_sink *sink)
{
    static const char *const tones[] = {[FW_VERDICT_PASS] = "pass",
                                        [FW_VERDICT_FAIL] = "fail",
                                        [FW_VERDICT_INCONCLUSIVE] = "inconclusive"};
    fw_sink_join(sink, "<div class=\"fw-verdict fw-", tones[document->check->result], "\">\n",
                 NULL);
    fw_html_element(sink, "h1", "", document->check->verdict);
    fw_html_element(sink, "p", "", document->method);
    fw_sink_put(sink, "\n</div>\n");
}

static void write_leads(const fw_document *document, const GArray *leads, fw_sink *sink)
{
    for (unsigned i = 0; i < leads->len; i++)
        write_lead(&g_array_index(leads, fw_lead, i), document->top->links, sink);
}

static void write_answer(const void *closure, fw_sink *sink)
{
    const fw_document *document = closure;
    fw_sink_put(sink, "<article id=\"answer\" class=\"fw-prose\">\n");
    if (document->check)
        write_verdict(document, sink);
    write_leads(document, document->failures, sink);
    for (unsigned i = 0; document->check && i < document->check->findings->len; i++) {
        const fw_finding *finding = fw_report_finding(document->check, i);
        if (finding->outcome == FW_OUTCOME_FAILED)
            continue;
        fw_sink_put(sink, "<p>");
        fw_html_finding(sink, finding, NULL);
        fw_sink_put(sink, "</p>\n");
    }
    if (document->hot_spots->len > 0) {
        g_autofree char *heading = g_strconcat("Hot spots of ", document->headline->title, NULL);
        fw_html_element(sink, document->check ? "h2" : "h1", "", heading);
        fw_html_element(sink, "p", " class=\"fw-muted\"", document->headline->caption);
        write_leads(document, document->hot_spots, sink);
    }
    if (document->trend) {
        fw_html_element(sink, "h2", "", "Trend");
        fw_html_element(sink, "p", "",
                        document->trend->changes->len > 0 ? "" : document->trend->answer);
        fw_write_trend_list(document->trend, "trend.html", sink);
        fw_sink_put(sink, "<p><a href=\"trend.html\">Charts of ");
        fw_html_text(sink, document->trend->caption);
        fw_sink_put(sink, "</a></p>\n");
    }
    fw_sink_put(sink, "</article>\n");
}

static void write_files(const void *closure, fw_sink *sink)
{
    static const struct {
        fw_document_part part;
        const char *name, *about;
    } files[] = {
        {FW_DOCUMENT_WHOLE, "report.pdf", "all of this, to print"},
        {FW_DOCUMENT_WHOLE, "summary.md", "for a pull request"},
        {FW_DOCUMENT_WHOLE, "summary.json", "the figures"},
        {FW_DOCUMENT_GRAPH, "flamegraph.svg", "this build's graph"},
        {FW_DOCUMENT_GRAPH, "flamegraph.png", "the same, as an image"},
        {FW_DOCUMENT_DIFF, "diff.svg", "what changed"},
        {FW_DOCUMENT_DIFF, "diff.png", "the same, as an image"},
        {FW_DOCUMENT_CHECK, "junit.xml", "the verdict, as test results"},
        {FW_DOCUMENT_TREND, "trend.html", "the trend, with the diff of each change"},
        {FW_DOCUMENT_TREND, "trend.svg", "its charts"},
    };
    fw_sink_put(sink, "<footer class=\"fw-prose\">\n<h2>Other files</h2>\n<ul>\n");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (fw_document_has_part(closure, files[i].part))
            fw_sink_join(sink, "<li><a href=\"", files[i].name, "\">", files[i].name,
                         "</a>: ", files[i].about, "</li>\n", NULL);
    fw_sink_put(sink, "</ul>\n</footer>\n");
}

bool fw_write_index_page(const fw_document *document, fw_sink *sink, fw_error **error)
{
    const fw_scene *scene = document->diff_picture ? document->diff_picture : document->picture;
    g_autofree char *title = document->check
                                 ? g_strconcat(document->check->verdict, " ", scene->title, NULL)
                                 : g_strdup(scene->title);
    return fw_write_viewer_page(
        scene, (fw_surroundings){title, write_answer, write_files, document}, sink, error);
}
