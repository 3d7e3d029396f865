/* The parts of Markdown, for those who compose their own. All text must be printable. */
#pragma once

#include "report/report.h"

/* The most bytes that one byte of text can become. */
#define FW_MARKDOWN_GROWTH 6

void fw_markdown_prose(fw_sink *sink, const char *prose);
void fw_markdown_code(fw_sink *sink, const char *code);
/* " at PLACE". `link` may be NULL. */
void fw_markdown_place(fw_sink *sink, const char *place, const char *link);
void fw_markdown_paragraph(fw_sink *sink, const char *text);
/* An item of a list. */
void fw_markdown_finding(fw_sink *sink, const fw_finding *finding, const fw_links *links);
/* What precedes a table that has a heading. */
void fw_markdown_heading(fw_sink *sink, const fw_table *table);

/* `columns` are from fw_table_columns_for_people(). */
void fw_markdown_head(fw_sink *sink, const fw_table *table, const GArray *columns);
void fw_markdown_row(fw_sink *sink, const fw_table *table, size_t row, const GArray *columns);
