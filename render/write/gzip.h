/* gzip on the way to a sink. The same data always gives the same bytes. */
#pragma once

#include "base/sink.h"

typedef struct fw_gzip fw_gzip;

fw_gzip *fw_gzip_open(fw_sink *sink);
void fw_gzip_write(fw_gzip *gzip, const void *data, size_t size);
/* Writes what is pending, and frees `gzip`. */
void fw_gzip_finish(fw_gzip *gzip);
