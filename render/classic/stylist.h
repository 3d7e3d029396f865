/* Colours and markup as flamegraph.pl's options ask for them. */
#pragma once

#include "layout/style.h"

extern const fw_stylist fw_classic_stylist;

/* The value that was kept under an option's name: "" for a flag, and NULL if it was not given. */
const char *fw_classic_setting(const fw_options *options, const char *name);
