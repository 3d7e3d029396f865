/*
 * Options: what a user or a program asked for, by name. Each call of the public API resolves them
 * once into settings, and hands each stage only its own part. Nothing below api/ sees an option.
 */
#pragma once

#include "options/settings.h"

/* Each option is stored once, in the field that options/table.c names. */
struct fw_options {
    fw_settings given;
};

/*
 * A copy in which every stage has all the values that concern it, and that needs nothing of
 * `options` again. NULL means the defaults.
 */
fw_settings *fw_settings_new(const fw_options *options);
void fw_settings_free(fw_settings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_options, fw_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_settings, fw_settings_free)
