#include "read/sources/packing.h"

enum {
    TAR_HEADER = 512,
    TAR_CHECKSUM = 148, /* where it starts */
    TAR_CHECKSUM_SIZE = 8,
    TAR_MAGIC = 257,
};

static const struct {
    const char *magic;
    fw_packing packing;
} signatures[] = {
    {"\x1f\x8b", FW_PACKING_GZIP},
    {"\x28\xb5\x2f\xfd", FW_PACKING_ZSTD},
    {"\x50\x2a\x4d\x18", FW_PACKING_ZSTD}, /* a skippable frame, with which pzstd starts */
    {"\xfd\x37zXZ", FW_PACKING_XZ},
    {"\x04\x22\x4d\x18", FW_PACKING_LZ4},
    {"PK\3\4", FW_PACKING_ZIP},
    {"PK\5\6", FW_PACKING_ZIP}, /* an empty one */
};

/* "BZh", a block size, and the mark of a block or of the end. */
static bool is_bzip2(fw_slice head)
{
    if (!fw_slice_strip_prefix(&head, "BZh") || head.size == 0)
        return false;
    head = fw_slice_from(head, 1);
    return fw_slice_starts(head, "1AY&SY") || fw_slice_starts(head, "\x17rE8P\x90");
}

/* The oldest tar has no magic, but every header has the sum of its other bytes, in octal. */
static bool has_tar_checksum(fw_slice head)
{
    if (head.size < TAR_HEADER || !memchr(head.data, '\0', TAR_HEADER))
        return false;
    guint64 sum = 0;
    for (size_t i = 0; i < TAR_HEADER; i++) {
        bool is_checksum = i >= TAR_CHECKSUM && i < TAR_CHECKSUM + TAR_CHECKSUM_SIZE;
        sum += is_checksum ? ' ' : (unsigned char)head.data[i];
    }
    g_autofree char *stated = g_strndup(head.data + TAR_CHECKSUM, TAR_CHECKSUM_SIZE);
    return g_ascii_strtoull(stated, NULL, 8) == sum;
}

/* The NUL in front, which ends the name of a link, tells the magic from a word in a text. */
static bool has_tar_magic(fw_slice head)
{
    return head.size > TAR_MAGIC && head.data[TAR_MAGIC - 1] == '\0' &&
           fw_slice_starts(fw_slice_from(head, TAR_MAGIC), "ustar");
}

fw_packing fw_packing_of(fw_source *source)
{
    fw_slice head = fw_source_peek(source, TAR_HEADER);
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (fw_slice_starts(head, signatures[i].magic))
            return signatures[i].packing;
    if (is_bzip2(head))
        return FW_PACKING_BZIP2;
    return has_tar_magic(head) || has_tar_checksum(head) ? FW_PACKING_TAR : FW_PACKING_NONE;
}

const char *fw_packing_name(fw_packing packing)
{
    static const char *const names[] = {
        [FW_PACKING_NONE] = "plain", [FW_PACKING_GZIP] = "gzip",   [FW_PACKING_ZSTD] = "zstd",
        [FW_PACKING_XZ] = "xz",      [FW_PACKING_BZIP2] = "bzip2", [FW_PACKING_LZ4] = "lz4",
        [FW_PACKING_ZIP] = "zip",    [FW_PACKING_TAR] = "tar",
    };
    return names[packing];
}
