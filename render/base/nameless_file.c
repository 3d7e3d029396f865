#include "base/nameless_file.h"

#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

int fw_open_nameless_file(const char *folder)
{
#ifdef FW_HAVE_O_TMPFILE
    return open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
#else
    g_autofree char *path = g_build_filename(folder, ".flamewright-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd >= 0)
        unlink(path);
    return fd;
#endif
}
