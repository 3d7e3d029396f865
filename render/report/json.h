/*
 * Reports as JSON, in jansson's layout. Tables are written a cell at a time, since their rows as
 * json_t would take many times the memory.
 */
#pragma once

#include "report/report.h"

typedef struct fw_json_writer {
    fw_sink *sink;
    size_t flags;   /* for jansson */
    unsigned depth; /* of the objects and arrays that are open */
    bool is_empty;  /* the innermost of them */
} fw_json_writer;

/* Opens the outermost object, for figures as large as those of `report`. */
fw_json_writer fw_json_start(const fw_report *report, fw_sink *sink);
void fw_json_finish(fw_json_writer *writer);

/* Each adds members to the object that is open. A NULL `value` adds none. */
void fw_json_add_value(fw_json_writer *writer, const char *key, const json_t *value);
void fw_json_add_facts(fw_json_writer *writer, const fw_report *report);
void fw_json_add_table(fw_json_writer *writer, const fw_table *table);
void fw_json_add_tables(fw_json_writer *writer, const fw_report *report);
void fw_json_add_report(fw_json_writer *writer, const char *key, const fw_report *report);
