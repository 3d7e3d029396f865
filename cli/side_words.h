/* Which side a FILE is on, by its place among --before, --after and --baseline. */
#pragma once

#include "arguments.h"
#include "words.h"

/*
 * Puts each of the operands into a side of `parsed`, or into its inputs. The options must have been
 * applied, since a config may give a side.
 */
exit_status side_words_place(arguments *parsed, const sorted_words *words);
