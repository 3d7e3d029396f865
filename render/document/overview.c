#include "document/overview.h"

#define GAP 12.0
#define INSET 16.0 /* of text in a panel */

typedef struct tone {
    fw_colour ink, ground;
} tone;

static const tone tones[] = {
    [FW_VERDICT_PASS] = {{0x1a6b38, 0x7ed49b}, {0xe9f6ed, 0x12261a}},
    [FW_VERDICT_FAIL] = {{0xa8261b, 0xf59c92}, {0xfdeeea, 0x2d1614}},
    [FW_VERDICT_INCONCLUSIVE] = {{0x7a5200, 0xf0c674}, {0xfdf5e0, 0x2b2210}},
};

static const tone neutral = {{0x57606a, 0x9da7b3}, {0xf3f5f7, 0x161b22}};

static void add_title(fw_pager *pager, const fw_headline *headline)
{
    fw_pdf_bookmark(pager->pdf, 0, "Overview", 0);
    fw_pager_put(pager, headline->title, FW_COLUMN_WORD, (fw_face){28, FW_BOLD}, FW_INK,
                 fw_pager_take(pager, 42));
    fw_pager_paragraph(pager, headline->subtitle, (fw_face){15, FW_REGULAR}, FW_INK);
    fw_pager_paragraph(pager, headline->caption, (fw_face){13, FW_REGULAR}, FW_MUTED_INK);
    fw_pager_take(pager, INSET);
}

/* One line of the verdict's panel, which may so run over several pages. Returns its inside. */
static fw_rect add_strip(fw_pager *pager, tone t, double height)
{
    fw_pager_need(pager, height);
    fw_rect band = fw_pager_take(pager, height);
    /* Strips overlap, or a viewer would show the seams. */
    fw_pager_fill(pager, (fw_rect){band.x, band.y, band.width, height + 1}, t.ground);
    fw_pager_fill(pager, (fw_rect){band.x, band.y, 4, height + 1}, t.ink);
    return (fw_rect){band.x + INSET + 4, band.y, band.width - 2 * INSET - 4, height};
}

static fw_rect past(fw_rect band, double used)
{
    double skip = used > 0 ? used + 4 : 0;
    return (fw_rect){band.x + skip, band.y, band.width - skip, band.height};
}

static fw_rect narrowed(fw_rect band, double width)
{
    band.width = MIN(band.width, width);
    return band;
}

static void add_finding(fw_pager *pager, tone t, const fw_finding *finding, fw_colour ink)
{
    fw_face face = {13, FW_REGULAR};
    bool is_function = finding->topic == FW_TOPIC_FUNCTION;
    fw_rect band = add_strip(pager, t, 22);
    double reason = fw_ruler_measure(pager->page.ruler, finding->reason, face).width;
    double room = MAX(band.width - reason - GAP, band.width / 4);

    const char *subject = finding->topic == FW_TOPIC_TOTAL   ? "The total"
                          : finding->topic == FW_TOPIC_NOISE ? "Noise"
                                                             : finding->name;
    double name = fw_pager_put(pager, subject, is_function ? FW_COLUMN_NAME : FW_COLUMN_WORD,
                               (fw_face){face.size, FW_BOLD}, ink, narrowed(band, room));
    band = past(band, name);
    if (room - name > 80)
        band = past(band, fw_pager_put(pager, fw_finding_place(finding), FW_COLUMN_LOCATION, face,
                                       FW_MUTED_INK, narrowed(band, room - name)));
    fw_pager_put(pager, finding->reason, FW_COLUMN_WORD, face, ink, band);
}

static void add_lines(fw_pager *pager, tone t, const fw_lead *lead)
{
    const fw_table *lines = lead->lines;
    const double starts[] = {0, 56, 260};
    for (size_t row = 0; lines && row < lines->rows; row++) {
        fw_rect band = add_strip(pager, t, 18);
        for (size_t column = 0; column < G_N_ELEMENTS(starts); column++) {
            g_autofree char *text = fw_table_show(lines, row, column);
            double end = column + 1 < G_N_ELEMENTS(starts) ? starts[column + 1] - GAP : band.width;
            fw_pager_put(
                pager, text, fw_table_column(lines, column)->type, FW_BODY_FACE,
                row == lead->hottest ? FW_INK : FW_MUTED_INK,
                (fw_rect){band.x + starts[column], band.y, end - starts[column], band.height});
        }
    }
}

static void add_leads(fw_pager *pager, tone t, const GArray *leads)
{
    for (unsigned i = 0; i < leads->len; i++) {
        add_finding(pager, t, &g_array_index(leads, fw_lead, i).finding, FW_INK);
        add_lines(pager, t, &g_array_index(leads, fw_lead, i));
    }
}

static void open_panel(fw_pager *pager, tone t, const char *heading)
{
    fw_pager_need(pager, 80);
    add_strip(pager, t, 8);
    fw_pager_put(pager, heading, FW_COLUMN_WORD, (fw_face){18, FW_BOLD}, t.ink,
                 add_strip(pager, t, 32));
}

static void close_panel(fw_pager *pager, tone t, const char *note)
{
    fw_pager_put(pager, note, FW_COLUMN_WORD, FW_SMALL_FACE, FW_MUTED_INK,
                 add_strip(pager, t, *note ? 32 : 12));
    fw_pager_take(pager, GAP);
}

static void add_verdict(fw_pager *pager, const fw_document *document)
{
    const fw_report *check = document->check;
    tone t = tones[check->result];
    open_panel(pager, t, check->verdict);
    add_leads(pager, t, document->failures);
    for (unsigned i = 0; i < check->findings->len; i++)
        if (fw_report_finding(check, i)->outcome != FW_OUTCOME_FAILED)
            add_finding(pager, t, fw_report_finding(check, i), FW_MUTED_INK);
    close_panel(pager, t, document->method);
}

static void add_trend(fw_pager *pager, const fw_trend *trend)
{
    open_panel(pager, neutral, "Trend");
    for (unsigned i = 0; i < trend->changes->len; i++)
        add_finding(pager, neutral, fw_report_finding(trend->report, i), FW_INK);
    close_panel(pager, neutral, trend->changes->len > 0 ? trend->report->header : trend->answer);
}

static void add_figures(fw_pager *pager, const fw_headline *headline)
{
    const double height = 72;
    fw_pager_need(pager, height);
    fw_rect card = fw_pager_take(pager, height);
    card.width = (card.width + GAP) / headline->figure_count - GAP;
    for (unsigned i = 0; i < headline->figure_count; i++) {
        const fw_headline_figure *figure = &headline->figures[i];
        fw_rect label = {card.x + GAP, card.y + 10, card.width - 2 * GAP, 18};
        fw_rect value = {label.x, card.y + 30, label.width, 32};
        fw_face face = {24, FW_BOLD};
        while (face.size > 8 &&
               !fw_ruler_fits(pager->page.ruler, figure->value.text, face, value.width))
            face.size--;
        fw_pager_fill(pager, card, FW_PANEL);
        fw_pager_put(pager, figure->label, FW_COLUMN_WORD, FW_BODY_FACE, FW_MUTED_INK, label);
        fw_pager_put(pager, figure->value.text, FW_COLUMN_WORD, face, FW_INK, value);
        card.x += card.width + GAP;
    }
}

void fw_add_overview(fw_pager *pager, const fw_document *document)
{
    const fw_headline *headline = document->headline;
    add_title(pager, headline);
    if (document->check)
        add_verdict(pager, document);
    if (document->hot_spots->len > 0) {
        open_panel(pager, neutral, "Hot spots");
        add_leads(pager, neutral, document->hot_spots);
        close_panel(pager, neutral, "");
    }
    if (document->trend)
        add_trend(pager, document->trend);
    add_figures(pager, headline);
}
