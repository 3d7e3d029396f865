/* Pieces of XML. Text must be printable already; these keep it from being taken for markup. */
#pragma once

#include "base/sink.h"

/* As the content of an element, or of an attribute in double quotes. */
void fw_xml_text(fw_sink *sink, const char *text);
void fw_xml_comment(fw_sink *sink, const char *text);

/* Each writes ` name="value"`. */
void fw_xml_attribute(fw_sink *sink, const char *name, const char *value);
void fw_xml_number(fw_sink *sink, const char *name, double value);
void fw_xml_colour(fw_sink *sink, const char *name, uint32_t rgb);
