/* What every unit test includes. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/error.h"
#include "layout/scene.h"
#include "model/profile.h"
#include "options/options.h"

#define TEST(name) static void name(G_GNUC_UNUSED void **state)

/* Options from "name=value" and "flag" words, up to a NULL. */
G_GNUC_NULL_TERMINATED fw_options *options_of(const char *first, ...);

fw_profile *profile_of(const char *text);

/* An fw_write_fn whose closure is a GString. */
bool append_to_string(void *string, const void *data, size_t size);
