#pragma once

#include "model/profile.h"

/* For each node, whether the built-in list takes its stack for waiting. The caller frees it. */
bool *fw_idle_nodes(const fw_profile *profile);
