/*
 * Source maps. maps/ finds each script's, checks that it fits the profile, and gives functions the
 * names and places that they have in their source.
 */
#pragma once

#include "read/reader/reader.h"

/* The reader's profile with those names; NULL if no map applies. `path` is its own, or NULL. */
fw_profile *fw_apply_source_maps(fw_reader *reader, const char *path);
