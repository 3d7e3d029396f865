#include "read/sources/archive.h"

#include "base/error.h"
#include "read/sources/libarchive.h"
#include "read/sources/trailer.h"

struct fw_archive {
    const fw_libarchive *library;
    struct archive *handle;
    fw_packing packing;
    fw_source *source;
    size_t lent;     /* the size of the source's buffer that libarchive is reading from */
    bool ran_dry;    /* libarchive has asked for more than there is */
    bool is_cut;     /* and has missed it */
    bool is_stopped; /* at the end, by a cut or by a failure */
    size_t entries;

    /* The current member. A sparse one has holes between its blocks. */
    fw_slice block;
    la_int64_t block_offset, offset;
    bool is_member_over;
};

static la_ssize_t lend_buffer(G_GNUC_UNUSED struct archive *handle, void *state, const void **data)
{
    fw_archive *archive = state;
    fw_source *source = archive->source;
    fw_source_consume(source, archive->lent);
    fw_source_peek(source, 1);
    *data = fw_source_buffered(source).data;
    archive->lent = fw_source_buffered(source).size;
    archive->ran_dry = archive->lent == 0;
    return source->log->error ? ARCHIVE_FATAL : (la_ssize_t)archive->lent;
}

static void stop_at_cut(fw_archive *archive)
{
    archive->is_stopped = archive->is_cut = true;
    if (!archive->source->truncated)
        fw_log_warn(archive->source->log, 0,
                    "the %s data is truncated, so only its start is used; copy it again",
                    fw_packing_name(archive->packing));
}

/* libarchive has no status for a cut, so a cut is any fault that follows the end of the input. */
static void stop_at_fault(fw_archive *archive)
{
    if (archive->ran_dry) {
        stop_at_cut(archive);
        return;
    }
    archive->is_stopped = true;
    const char *cause = archive->library->error_string(archive->handle);
    g_autofree char *reason = g_strchomp(g_strdup(cause ? cause : "a bad header"));
    fw_log_fail(archive->source->log, 0,
                "the %s data is damaged, or of a kind that is not read (%s); copy it again, or "
                "unpack it first",
                fw_packing_name(archive->packing), reason);
}

/* Reads on to the end of the source, which is also where an outer layer has its checksum. */
static void stop_at_end(fw_archive *archive)
{
    archive->is_stopped = true;
    fw_source *source = archive->source;
    uint64_t used = (uint64_t)archive->library->filter_bytes(archive->handle, -1);
    if (used > fw_source_offset(source))
        fw_source_consume(source, MIN(used - fw_source_offset(source), archive->lent));

    /* A tar ends in a mark, so a whole one is never read past its end. */
    bool is_zip = archive->packing == FW_PACKING_ZIP;
    bool is_cut = is_zip ? !fw_trailer_read_zip_directory(source, archive->entries)
                         : archive->packing == FW_PACKING_TAR && archive->ran_dry;
    if (is_cut)
        stop_at_cut(archive);
    else if (!is_zip)
        fw_trailer_read_padding(source, fw_packing_name(archive->packing));
}

/* For a filter that it was built without, libarchive warns that it would run a program instead. */
static bool enable(const fw_libarchive *library, struct archive *handle, fw_packing packing)
{
    int (*const supports[])(struct archive *) = {
        [FW_PACKING_ZSTD] = library->read_support_filter_zstd,
        [FW_PACKING_XZ] = library->read_support_filter_xz,
        [FW_PACKING_BZIP2] = library->read_support_filter_bzip2,
        [FW_PACKING_LZ4] = library->read_support_filter_lz4,
        [FW_PACKING_ZIP] = library->read_support_format_zip_streamable,
        [FW_PACKING_TAR] = library->read_support_format_tar,
    };
    if (!fw_packing_is_archive(packing)) {
        library->read_support_format_raw(handle);
        library->read_support_format_empty(handle);
    }
    return supports[packing](handle) == ARCHIVE_OK;
}

fw_archive *fw_archive_open(fw_source *source, fw_packing packing)
{
    const fw_libarchive *library = fw_libarchive_get();
    struct archive *handle = library ? library->read_new() : NULL;
    fw_archive *archive = g_new(fw_archive, 1);
    *archive = (fw_archive){library, handle, packing, .source = source};

    if (!handle || !enable(library, handle, packing)) {
        archive->is_stopped = true;
        fw_log_fail(source->log, 0,
                    "%s data is read with " FW_LIBARCHIVE_FILE ", which %s; install it "
                    "(libarchive13 on Debian), or unpack the file first",
                    fw_packing_name(packing), library ? "was built without it" : "is missing");
    } else if (library->read_open(handle, archive, NULL, lend_buffer, NULL) != ARCHIVE_OK ||
               (!fw_packing_is_archive(packing) && library->filter_count(handle) < 2)) {
        stop_at_fault(archive); /* with no filter at work, the bytes would come out as they are */
    }
    return archive;
}

void fw_archive_free(fw_archive *archive)
{
    if (archive->handle)
        archive->library->read_free(archive->handle);
    g_free(archive);
}

static struct archive_entry *next_entry(fw_archive *archive)
{
    struct archive_entry *entry = NULL;
    int status = archive->library->read_next_header(archive->handle, &entry);
    if (status == ARCHIVE_EOF)
        stop_at_end(archive);
    else if (status != ARCHIVE_OK && status != ARCHIVE_WARN) /* as of a name's encoding */
        stop_at_fault(archive);
    archive->entries++;
    archive->block = (fw_slice){0};
    archive->block_offset = archive->offset = 0;
    archive->is_member_over = false;
    return archive->is_stopped ? NULL : entry;
}

static bool next_member(fw_archive *archive, fw_member *member)
{
    const fw_libarchive *library = archive->library;
    struct archive_entry *entry = next_entry(archive);
    while (entry && library->entry_filetype(entry) == AE_IFDIR)
        entry = next_entry(archive);
    if (!entry)
        return false;

    const char *path = library->entry_pathname(entry);
    member->path = path ? path : "?";
    member->is_file = library->entry_filetype(entry) == AE_IFREG && !library->entry_hardlink(entry);
    if (library->entry_is_encrypted(entry))
        return fw_log_fail(archive->source->log, 0,
                           "its member %s is encrypted; unpack it with its password first",
                           member->path);
    return true;
}

bool fw_archive_next(fw_archive *archive, fw_member *member)
{
    if (archive->is_stopped || archive->source->log->error)
        return false;
    locale_t callers = uselocale(archive->library->utf8);
    bool is_found = next_member(archive, member);
    uselocale(callers);
    return is_found;
}

/* Has some of the member in `block`, unless it is over. */
static bool fill_block(fw_archive *archive)
{
    while (archive->block.size == 0 && !archive->is_member_over && !archive->is_stopped) {
        const void *data = NULL;
        size_t size = 0;
        int status = archive->library->read_data_block(archive->handle, &data, &size,
                                                       &archive->block_offset);
        archive->is_member_over = status != ARCHIVE_OK;
        if (status == ARCHIVE_OK)
            archive->block = (fw_slice){data, size};
        else if (status != ARCHIVE_EOF)
            stop_at_fault(archive);
    }
    return archive->block.size > 0;
}

static size_t take(fw_archive *archive, char *into, size_t size)
{
    if (archive->offset < archive->block_offset) {
        size = (size_t)MIN((la_int64_t)size, archive->block_offset - archive->offset);
        memset(into, 0, size);
    } else {
        size = MIN(size, archive->block.size);
        memcpy(into, archive->block.data, size);
        archive->block = fw_slice_from(archive->block, size);
    }
    archive->offset += (la_int64_t)size;
    return size;
}

static size_t pull_member(fw_source *source, char *into, size_t size)
{
    fw_archive *archive = source->state;
    if (fill_block(archive))
        return take(archive, into, size);
    source->truncated = archive->is_cut;
    fw_error_forward(archive->source->log->error, &source->log->error);
    return 0;
}

fw_source *fw_archive_content(fw_archive *archive, fw_log *log)
{
    return fw_source_new(log, pull_member, archive, NULL, NULL);
}

uint64_t fw_archive_skip(fw_archive *archive, uint64_t most)
{
    uint64_t skipped = 0;
    for (; skipped <= most && fill_block(archive); archive->block.size = 0)
        skipped += archive->block.size;
    return skipped;
}

bool fw_archive_is_cut(const fw_archive *archive)
{
    return archive->is_cut;
}

static size_t pull_stream(fw_source *source, char *into, size_t size)
{
    fw_archive *archive = source->state;
    size = pull_member(source, into, size);
    if (size == 0 && !archive->is_stopped)
        stop_at_end(archive);
    if (size == 0 && archive->is_cut && source->pulled == 0)
        fw_log_fail(source->log, 0, "no whole block of the %s data is left; copy it again",
                    fw_packing_name(archive->packing));
    return size;
}

static void free_stream(void *archive)
{
    fw_archive_free(archive);
}

/* To libarchive, a compressed stream is an archive of one member. */
fw_source *fw_source_decompress(fw_source *inner, fw_packing packing)
{
    if (packing == FW_PACKING_GZIP)
        return fw_source_gunzip(inner);
    fw_archive *archive = fw_archive_open(inner, packing);
    fw_archive_next(archive, &(fw_member){0});
    return fw_source_new(inner->log, pull_stream, archive, free_stream, inner);
}
