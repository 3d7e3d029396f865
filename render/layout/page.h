/* A scene while it is being laid out from top to bottom, and what all its parts need to know. */
#pragma once

#include "layout/scene.h"

/* What is left of the words around the graph. */
typedef enum fw_words {
    FW_WORDS_ALL,
    FW_WORDS_NO_FOOTER,
    FW_WORDS_NO_LEGEND, /* nor a footer */
    FW_WORDS_NO_PINS,   /* nor a finding; notes stay */
} fw_words;

typedef struct fw_page {
    fw_pool *pool; /* passes to the finished scene, which needs `forms` */
    fw_scene *scene;
    const fw_graph *graph;
    const fw_selection *selection; /* the graph's */
    const fw_page_settings *given;
    fw_page_settings settings; /* settled, and changed by fitting */
    fw_forms *forms;
    fw_ruler *ruler;
    GArray *legend; /* fw_legend_entry; made once the spans are known */

    double left, width; /* inside the margins */
    double em;          /* the size of ordinary text, to which spacing is in proportion */
    fw_part part;       /* that is being laid out */
    double y;           /* where the next part starts */
    int rows;           /* of boxes, so far */
    GPtrArray *panels;  /* a GArray of fw_span for each, borrowed; known with the legend */
    bool *is_placed;    /* per pin of the graph */

    /* What has been drawn, for the footer to explain */
    bool has_cut, has_folded, has_absent, has_dots, has_edges;
    bool has_match; /* of --highlight */

    /* What fitting has found out, which outlasts a restart */
    fw_words words;
    double spare;    /* height that the graph does not need */
    bool is_thinned; /* frames were left out to save bytes */
} fw_page;

/* It has no scene until it is restarted. Borrows both; `graph` may be NULL. */
fw_page fw_page_start(const fw_graph *graph, const fw_page_settings *settings);
/* Empties the page, to lay it out by its settings as they now stand. */
void fw_page_restart(fw_page *page);
/* So far, with the bottom margin. */
double fw_page_height(const fw_page *page);
void fw_page_clear(fw_page *page);

/* `text`, which must be printable, measured and centred on the height of `band` at its left end. */
fw_text fw_page_text(fw_page *page, const char *text, fw_face face, fw_colour ink, fw_rect band);

/* The same for text on the background, in another ink if this one could not be read there. */
fw_text fw_page_words(fw_page *page, const char *text, fw_face face, fw_colour ink, fw_rect band);

/* Adds `mark` to the part that is being laid out. */
void fw_page_mark(fw_page *page, fw_mark mark);

/* Whether this picture has that pin of the graph, or lists it. */
bool fw_page_wants_pin(const fw_page *page, const fw_pin *pin);

fw_face fw_page_small_face(const fw_page *page);

/* Adds `text` on as many lines as it needs, the first with `role`, and moves down past them. */
void fw_page_paragraph(fw_page *page, const char *text, fw_face face, fw_colour ink,
                       const char *role);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_page, fw_page_clear)
