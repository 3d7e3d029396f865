/* The ways of spelling an option that flamegraph.pl allows. */
#pragma once

#include "messages.h"

/*
 * Replaces `*word`, which starts with a dash, by the option's full name: flamegraph.pl's own flags
 * may have one dash, any letter case and any unique prefix. A word that matches nothing is left.
 */
exit_status classic_respell(char **word, const GArray *options);
