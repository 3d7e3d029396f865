#pragma once

#include "model/frame.h"

#include <glib.h>

#define FW_KERNEL_GROUP "kernel"

/* Whether it is plainly not the program's own code: a runtime, the system or a dependency. */
bool fw_frame_is_library(const fw_frame *frame);

/*
 * Sets `group` to the part of the program that `frame` belongs to: its package, else its module,
 * else its kind. Empty if the profile does not say.
 */
void fw_frame_group(const fw_frame *frame, GString *group);
