#pragma once

#include "base/options.h"
#include "transform/edit.h"

/* Takes the ids off thread frames, or the frames away, as `--threads` asks. */
void fw_group_threads(fw_edit *edit, fw_threads mode);
