#include "base/spool.h"

#include "base/limits.h"
#include "base/nameless_file.h"
#include "flamewright.h"

#include <errno.h>
#include <unistd.h>

#define MOST_IN_MEMORY (8 * FW_MIB)

struct fw_spool {
    char *folder; /* NULL once the disk has failed: saving the file will then say why */
    int fd;       /* or -1 */
    size_t on_disk;
    GString *rest;
};

fw_spool *fw_spool_new(const char *folder)
{
    fw_spool *spool = g_new(fw_spool, 1);
    *spool = (fw_spool){.folder = g_strdup(folder), .fd = -1, .rest = g_string_new(NULL)};
    return spool;
}

void fw_spool_free(fw_spool *spool)
{
    if (spool->fd >= 0)
        close(spool->fd);
    g_free(spool->folder);
    g_string_free(spool->rest, TRUE);
    g_free(spool);
}

static bool move_to_disk(fw_spool *spool)
{
    if (spool->fd < 0)
        spool->fd = fw_open_nameless_file(spool->folder);
    if (spool->fd < 0 || !fw_write_to_fd(&spool->fd, spool->rest->str, spool->rest->len))
        return false;
    spool->on_disk += spool->rest->len;
    g_string_truncate(spool->rest, 0);
    return true;
}

void fw_spool_append(fw_spool *spool, const void *data, size_t size)
{
    if (spool->folder && spool->rest->len + size >= MOST_IN_MEMORY && !move_to_disk(spool))
        g_clear_pointer(&spool->folder, g_free);
    g_string_append_len(spool->rest, data, (gssize)size);
}

bool fw_spool_write(const fw_spool *spool, int fd)
{
    g_autofree char *buffer = g_malloc(MIN(spool->on_disk, FW_MIB));
    for (size_t done = 0; done < spool->on_disk;) {
        errno = EIO; /* if the file ends early */
        ssize_t size = pread(spool->fd, buffer, MIN(spool->on_disk - done, FW_MIB), (off_t)done);
        if (size <= 0 || !fw_write_to_fd(&fd, buffer, (size_t)size))
            return false;
        done += (size_t)size;
    }
    return fw_write_to_fd(&fd, spool->rest->str, spool->rest->len);
}
