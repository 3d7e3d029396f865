/* The names that Daml's profiler wrote before June 2020, turned into those it has written since. */
#pragma once

#include <stdbool.h>

bool fw_daml_is_exporter(const char *exporter);

/* Whether a frame's name carries a package id, which shows that the file has not been tidied. */
bool fw_daml_has_package(const char *name);

/* "PKG:GHC.Num:$u002b" gives "GHC.Num:+". Not safe to apply twice. The caller frees the result. */
char *fw_daml_frame_name(const char *name);

/* "TIME-create:Asset-HASH.json" gives "create:Asset-" and six digits. The caller frees it. */
char *fw_daml_profile_name(const char *name);
