/*
 * A report: a header, some facts and some tables. In report/, a builder fills one from a selection,
 * and a printer writes it as text, JSON, CSV, Markdown or JUnit XML.
 */
#pragma once

#include "base/json_writer.h"
#include "base/sink.h"
#include "judge/judgement.h"
#include "report/settings.h"
#include "report/table.h"

typedef enum fw_topic {
    FW_TOPIC_FUNCTION,
    FW_TOPIC_TOTAL,
    FW_TOPIC_BUDGET,
    FW_TOPIC_NOISE,
} fw_topic;

typedef enum fw_outcome {
    FW_OUTCOME_PASSED,
    FW_OUTCOME_FAILED,
    FW_OUTCOME_SKIPPED,
} fw_outcome;

/* One thing that a check judged. In a report, its strings are printable. */
typedef struct fw_finding {
    fw_topic topic;
    fw_outcome outcome;
    const char *name;
    const char *detail; /* what tells it from a namesake: a location or a limit; or "" */
    const char *reason; /* the rest of a sentence that starts with the name */
    const char *file;   /* of a function, for a link; or NULL */
    int line;
    fw_frame_id function;     /* in the selection that was checked */
    double weights[FW_SIDES]; /* as they were judged; both 0 unless it is about a change */
    fw_figure sides[FW_SIDES];
} fw_finding;

/* "shop.cpp:23", or "" unless it is about a function whose place is known. */
static inline const char *fw_finding_place(const fw_finding *finding)
{
    return finding->topic == FW_TOPIC_FUNCTION ? finding->detail : "";
}

struct fw_report {
    fw_pool *pool;
    const fw_report_settings *settings; /* these two only while it is being built */
    const fw_judgement *judgement;      /* of a diff */
    char *header;                       /* for people; printable */
    GPtrArray *remarks;                 /* for people, after the tables; printable */
    json_t *facts;                      /* for programs: the top-level keys that are not tables */
    GPtrArray *tables;                  /* fw_table */
    const fw_links *links;              /* or NULL */
    int columns;                        /* of the terminal; 0 for no limit */

    /* Of a check, for people, who get these first. In other reports `verdict` is NULL. */
    fw_verdict result;
    char *verdict;
    GArray *findings; /* fw_finding */
    char *method;
};

#define FW_LEFT_OUT_REMARK "--min-share or --max-depth left rows out; totals still include them."

/* A report with nothing in it but what it is about. */
fw_report *fw_report_start(const fw_report_settings *settings, const char *header,
                           const char *format, const fw_metric *metric);

/* Adds an empty table, which the report owns. */
fw_table *fw_report_add_table(fw_report *report, const char *key, fw_audience audience);
/* The first table of that key, or NULL. */
fw_table *fw_report_table(const fw_report *report, const char *key);
void fw_report_add_remark(fw_report *report, const char *text);
void fw_report_add_fact(fw_report *report, const char *key, double number);
/* Strings are copied. */
void fw_report_add_finding(fw_report *report, fw_finding finding);

static inline const fw_finding *fw_report_finding(const fw_report *report, size_t index)
{
    return &g_array_index(report->findings, fw_finding, index);
}

/* "function", "total", "budget" or "noise" */
const char *fw_topic_name(fw_topic topic);

/* What a report of that type must be selected for. `type` may be any number. */
bool fw_report_use(fw_report_type type, bool has_sides, fw_use *use, fw_error **error);

/* The report needs no argument again. Without a `judgement`, a diff is judged here. */
fw_report *fw_report_of(const fw_selection *selection, const fw_judgement *judgement,
                        fw_report_type type, const fw_report_settings *settings, fw_error **error);

typedef bool fw_report_builder(fw_report *report, const fw_selection *selection, fw_error **error);
fw_report_builder fw_build_top;
fw_report_builder fw_build_tree;
fw_report_builder fw_build_calls;
fw_report_builder fw_build_summary;
fw_report_builder fw_build_info;
fw_report_builder fw_build_diff;
fw_report_builder fw_build_check;
fw_report_builder fw_build_source;

typedef void fw_report_printer(const fw_report *report, fw_sink *sink);
fw_report_printer fw_print_text;
fw_report_printer fw_print_json;
fw_report_printer fw_print_csv;
fw_report_printer fw_print_markdown;
fw_report_printer fw_print_junit;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_report, fw_report_free)
