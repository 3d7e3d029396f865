#include "new_folders.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

GPtrArray *new_folders_list(const char *folder)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    char *path = g_strdup(folder);
    while (!g_file_test(path, G_FILE_TEST_EXISTS) && !g_str_equal(path, ".")) {
        g_ptr_array_add(folders, path);
        path = g_path_get_dirname(path);
    }
    g_free(path);
    return folders;
}

/* Not every folder can be synced, and the files in it are whole either way. */
static void sync_parent(const char *folder)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    int fd = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return;
    fsync(fd);
    close(fd);
}

bool new_folders_make(const GPtrArray *folders)
{
    for (unsigned i = folders->len; i-- > 0;) {
        const char *folder = g_ptr_array_index(folders, i);
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return false;
        sync_parent(folder);
    }
    return true;
}

void new_folders_remove(const GPtrArray *folders)
{
    for (unsigned i = 0; i < folders->len; i++)
        rmdir(g_ptr_array_index(folders, i));
}
