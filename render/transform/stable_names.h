/* Names without what differs between builds and runs of the same code. */
#pragma once

#include "transform/edit.h"

/* Takes out addresses, offsets, line numbers, ids, hashes and the numbers of generated code. */
void fw_stabilize_names(fw_edit *edit);
