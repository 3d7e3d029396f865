/*
 * The folders in which source files are looked for. A profile is untrusted, so no path in it leads
 * outside them, by ".." or by a symbolic link; nor to a hidden file.
 */
#pragma once

#include "base/pool.h"
#include "source/settings.h"

typedef struct fw_folders fw_folders;

/* Of the texts of `given`, which it copies; or else the current folder. */
fw_folders *fw_folders_new(fw_pool *pool, const fw_pattern *given);

/* The path within its folder of the file that shares the longest end with `path`; or NULL. */
const char *fw_folders_find(fw_folders *folders, const char *path);

/* One line of that file, printable and without tabs; or NULL if there is none. */
const char *fw_folders_read_line(fw_folders *folders, const char *path, int line);

/* Whether a path is plainly not of the user's project: the system's, a package's, or no file. */
bool fw_is_foreign_path(const char *path);
