/*
 * libarchive, loaded at its first use. It brings in a dozen other libraries, which would slow every
 * start of a program that links it.
 */
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#define FW_LIBARCHIVE_FILE "libarchive.so.13"

#define FW_LIBARCHIVE_FUNCTIONS(X)                                                                 \
    X(entry_filetype)                                                                              \
    X(entry_hardlink)                                                                              \
    X(entry_is_encrypted)                                                                          \
    X(entry_pathname)                                                                              \
    X(error_string)                                                                                \
    X(filter_bytes)                                                                                \
    X(filter_count)                                                                                \
    X(read_data_block)                                                                             \
    X(read_free)                                                                                   \
    X(read_new)                                                                                    \
    X(read_next_header)                                                                            \
    X(read_open)                                                                                   \
    X(read_support_filter_bzip2)                                                                   \
    X(read_support_filter_lz4)                                                                     \
    X(read_support_filter_xz)                                                                      \
    X(read_support_filter_zstd)                                                                    \
    X(read_support_format_empty)                                                                   \
    X(read_support_format_raw)                                                                     \
    X(read_support_format_tar)                                                                     \
    X(read_support_format_zip_streamable)

/* Each function has its name in <archive.h>, less the prefix. */
typedef struct fw_libarchive {
#define FW_DECLARE(name) __typeof__(archive_##name) *(name);
    FW_LIBARCHIVE_FUNCTIONS(FW_DECLARE)
#undef FW_DECLARE
    locale_t utf8; /* libarchive gives members' names in the encoding of the thread's locale */
} fw_libarchive;

/* NULL if it is not installed. It stays loaded. */
const fw_libarchive *fw_libarchive_get(void);
