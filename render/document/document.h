/* A document: what it is made from, and the writers of its whole. */
#pragma once

#include "document/headline.h"
#include "layout/scene.h"

struct fw_document {
    fw_options *options; /* a copy, whose messages go through the document */
    fw_profile *profile; /* one side only */
    fw_profile *diff;    /* or NULL */

    fw_scene *graph;
    fw_scene *diff_graph; /* NULL without a diff */
    fw_report *top;
    fw_report *check;       /* NULL without two sides or budgets */
    fw_report *differences; /* of a diff that is a file of differences; else NULL */
    fw_headline *headline;

    fw_message_fn *on_message; /* the caller's, but only while the document is being made */
    void *message_closure;
    GHashTable *said;
};

/* The report that has the diff's table of functions. */
static inline const fw_report *fw_document_changes(const fw_document *document)
{
    return document->differences ? document->differences : document->check;
}

/* Options for a picture of the diff, which can be any view but the chart. The caller frees them. */
fw_options *fw_document_diff_options(const fw_document *document);

bool fw_write_book(const fw_document *document, fw_sink *sink, fw_error **error);
void fw_write_summary(const fw_document *document, fw_sink *sink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_document, fw_document_free)
