/*
 * Documents: all there is to say of a profile. This folder stands above pictures and reports. It
 * selects each profile once, and makes every picture and table from that selection.
 */
#pragma once

#include "document/headline.h"
#include "document/leads.h"
#include "trend/trend.h"

typedef struct fw_document_settings {
    fw_select_settings select;
    fw_graph_settings graph;
    fw_page_settings page;
    fw_report_settings report;
} fw_document_settings;

struct fw_document {
    fw_pool *pool;
    fw_document_settings settings;
    fw_selection *selection;          /* of the profile, or of its later side */
    fw_scene *picture, *diff_picture; /* the second is NULL without a diff */
    fw_report *top;
    fw_report *check;   /* NULL without two sides or budgets */
    fw_report *changes; /* of a diff: its check or, for a file of differences, its table */
    fw_headline *headline;
    const char *method;    /* of the check, with its limit */
    GArray *failures;      /* fw_lead */
    GArray *hot_spots;     /* likewise; none if there is a diff */
    const fw_trend *trend; /* or NULL */
    GPtrArray *hot_lines;  /* an fw_table, or NULL, for each of the headline's heaviest functions */

    fw_messages messages; /* the caller's, but only while the document is being made */
    GHashTable *said;
};

/* As fw_document_new(). */
fw_document *fw_document_of(const fw_profile *profile, const fw_profile *diff,
                            const fw_document_settings *settings, fw_error **error);

bool fw_write_book(const fw_document *document, fw_sink *sink, fw_error **error);
bool fw_write_index_page(const fw_document *document, fw_sink *sink, fw_error **error);
void fw_write_summary(const fw_document *document, fw_sink *sink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_document, fw_document_free)
