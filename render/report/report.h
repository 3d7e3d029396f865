/* A report: a header, some facts and some tables. Builders fill it, and printers write it. */
#pragma once

#include "base/json_number.h"
#include "base/sink.h"
#include "report/table.h"
#include "transform/selection.h"

struct fw_report {
    char *header;       /* for people; printable */
    GPtrArray *remarks; /* for people, after the tables; printable */
    json_t *facts;      /* for programs: the top-level keys that are not tables */
    GPtrArray *tables;  /* fw_table */
    bool has_failed;    /* of a check */
    int columns;        /* of the terminal; 0 for no limit */
};

#define FW_LEFT_OUT_REMARK "--min-share or --max-depth left rows out; totals still include them."

/* Adds an empty table, which the report owns. */
fw_table *fw_report_add_table(fw_report *report, const char *key, fw_audience audience);
void fw_report_add_remark(fw_report *report, const char *text);
void fw_report_add_fact(fw_report *report, const char *key, double number);

typedef bool fw_report_builder(fw_report *report, const fw_selection *selection, fw_error **error);
fw_report_builder fw_build_top;
fw_report_builder fw_build_tree;
fw_report_builder fw_build_calls;
fw_report_builder fw_build_summary;
fw_report_builder fw_build_info;

typedef void fw_report_printer(const fw_report *report, fw_sink *sink);
fw_report_printer fw_print_text;
fw_report_printer fw_print_json;
fw_report_printer fw_print_csv;
fw_report_printer fw_print_markdown;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_report, fw_report_free)
