#pragma once

#include "read/reader.h"

/* If the input is of a kind that is recognised but not read: what it is and what to do. Or NULL. */
const char *fw_unreadable(fw_head head);
