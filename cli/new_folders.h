/* Making a folder with its parents, in a way that can be undone. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The folder and those of its parents that do not exist yet, the innermost first. */
GPtrArray *new_folders_list(const char *folder);

/* Makes them, and syncs their parents. Returns false with the cause in errno. */
bool new_folders_make(const GPtrArray *folders);

/* Removes those that are empty. */
void new_folders_remove(const GPtrArray *folders);
