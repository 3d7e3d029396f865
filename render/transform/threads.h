/* The root frames that threads get. */
#pragma once

#include "transform/edit.h"
#include "transform/settings.h"

/* Takes the ids off thread frames, so that threads of one name merge. */
void fw_name_threads(fw_edit *edit);

/* Takes thread frames away if `mode` says so, or by default those that are only implied. */
void fw_merge_threads(fw_edit *edit, fw_threads mode);
