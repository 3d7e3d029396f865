/* The parts of a report in HTML, for those who compose a page. All text must be printable. */
#pragma once

#include "report/report.h"

/* As the content of an element, or of an attribute in double quotes. */
void fw_html_text(fw_sink *sink, const char *text);
/* A whole element, unless `text` is empty. `attributes` are written as given. */
void fw_html_element(fw_sink *sink, const char *tag, const char *attributes, const char *text);
/* Its name, its place and its reason, as a sentence. */
void fw_html_finding(fw_sink *sink, const fw_finding *finding, const fw_links *links);
/* The rows that are for people. */
void fw_html_table(fw_sink *sink, const fw_table *table);
