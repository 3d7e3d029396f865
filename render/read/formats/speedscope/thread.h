/* Reading one of a speedscope file's "profiles". */
#pragma once

#include "read/formats/speedscope/draft.h"

/* Reads the next value into `draft`. `number` counts the file's profiles from 1. */
fw_ss_thread fw_ss_thread_read(fw_reader *reader, fw_json *json, fw_profile *draft,
                               uint32_t number);
