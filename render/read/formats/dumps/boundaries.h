/*
 * Where a DTrace record's stacks end. Only a blank line says so, and pasting adds and drops those.
 * Some frames show which side they are on, though, and where they contradict a blank line, or the
 * lack of one, they decide.
 */
#pragma once

#include "read/formats/dumps/record.h"

void fw_record_mend_ends(fw_record *record);
