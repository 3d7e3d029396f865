/* Telling the files that a release of ours wrote, and that may be replaced, from anybody else's. */
#pragma once

#include <stdbool.h>

/*
 * Whether `path` is taken by anything but a regular file that we wrote in the format of its
 * extension. A link counts as what it leads to.
 */
bool authorship_is_foreign(const char *path);
