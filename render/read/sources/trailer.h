/* What follows the packed data. libarchive leaves it unread, but it may show that some was lost. */
#pragma once

#include "read/sources/source.h"

/* Passes over zeros to the end, and warns of anything else. */
void fw_trailer_read_padding(fw_source *source, const char *packing);

/* Fails if the directory does not list that many entries. Returns false if it is cut short. */
bool fw_trailer_read_zip_directory(fw_source *source, size_t entries);
