/*
 * One layer of packing, undone by libarchive as it streams by. Nothing seeks, so a pipe gives what
 * a file does, and a zip that has lost its end still gives its first members.
 */
#pragma once

#include "read/sources/packing.h"

typedef struct fw_archive fw_archive;

typedef struct fw_member {
    const char *path; /* valid until the next member */
    bool is_file;     /* and not a link or a device */
} fw_member;

/* Borrows `source`, whose log is told of all faults. The packing is any but gzip. */
fw_archive *fw_archive_open(fw_source *source, fw_packing packing);
void fw_archive_free(fw_archive *archive);

/* Moves to the next member that is no folder. False at the end, at a cut, or after a failure. */
bool fw_archive_next(fw_archive *archive, fw_member *member);

/* The content of the current member. If the archive turns out damaged, `log` fails too. */
fw_source *fw_archive_content(fw_archive *archive, fw_log *log);

/* Passes over the rest of the member, but no more than about `most` bytes. Returns how many. */
uint64_t fw_archive_skip(fw_archive *archive, uint64_t most);

/* Whether the data has ended early, of which there has then been a warning. */
bool fw_archive_is_cut(const fw_archive *archive);

/* Undoes a packing that is no archive, and takes over `inner`. */
fw_source *fw_source_decompress(fw_source *inner, fw_packing packing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_archive, fw_archive_free)
