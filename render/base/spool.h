/*
 * Bytes that wait to be written. A few megabytes are held in memory. More go to a file that has no
 * name, and so cannot be left behind; or stay in memory, where no such file can be had.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct fw_spool fw_spool;

/* `folder` is on the disk to use; NULL keeps everything in memory. */
fw_spool *fw_spool_new(const char *folder);
void fw_spool_free(fw_spool *spool);

void fw_spool_append(fw_spool *spool, const void *data, size_t size);

/* Writes all that was appended. Returns false with the cause in errno. */
bool fw_spool_write(const fw_spool *spool, int fd);
