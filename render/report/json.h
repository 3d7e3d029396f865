/* Reports as JSON, in parts, for those who compose their own. */
#pragma once

#include "report/report.h"

/* Opens the outermost object, and adds the report's facts to it. */
fw_json_writer fw_json_start(const fw_report *report, fw_sink *sink);

/* Each adds members to the object that is open. */
void fw_json_add_table(fw_json_writer *writer, const fw_table *table);
void fw_json_add_tables(fw_json_writer *writer, const fw_report *report);
void fw_json_add_report(fw_json_writer *writer, const char *key, const fw_report *report);
