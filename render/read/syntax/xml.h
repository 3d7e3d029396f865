/* XML as a stream, through GLib's parser. That knows no entity from outside, and runs nothing. */
#pragma once

#include "read/sources/source.h"

/* Where a line starts the element `root`, perhaps after a declaration or comments; or NULL. */
const char *fw_xml_find_root(fw_slice text, const char *root);

/* Parses the element `root`, and skips all around it. Damage is a failure, and a cut a warning. */
void fw_xml_read(fw_source *source, const char *root, const GMarkupParser *parser, void *state);

/* Empty if it is absent. */
fw_slice fw_xml_find_attribute(const char **names, const char **values, const char *name);
