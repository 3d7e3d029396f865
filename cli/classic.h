/* The ways in which flamegraph.pl lets its flags be spelled. */
#pragma once

#include "messages.h"

/*
 * Rewrites each of flamegraph.pl's flags in `argv` that is shortened, is in another letter case or
 * has one dash, as "--name". `entries` are all the options that there are: their exact names win,
 * and their values are left alone. The strings of `argv` must be GLib's to free.
 */
exit_status classic_respell(char **argv, const GOptionEntry *entries);
