/* Telling a profile from the other files that lie beside it, in an archive or a folder. */
#pragma once

#include "read/input.h"

/* For an input that has a path and is no archive. It warns of FW_CONTENT_UNSUPPORTED. */
fw_content fw_input_content(const fw_input *input, fw_detection found);
