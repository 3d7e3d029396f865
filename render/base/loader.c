#include "base/loader.h"

#include "base/error.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#ifdef __APPLE__
#define FILE_NAME "lib%s.%d.dylib"
#else
#define FILE_NAME "lib%s.so.%d"
#endif

static bool fill_table(const fw_library *library, const char *file)
{
    g_autofree char *path = g_build_filename(library->folder, file, NULL);
    void *handle = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    handle = handle ? handle : dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    for (size_t i = 0; handle && library->functions[i]; i++) {
        /* ISO C has no cast from dlsym's result to a function pointer, so its bytes are copied. */
        void *address = dlsym(handle, library->functions[i]);
        if (!address)
            return false;
        memcpy((char *)library->table + i * sizeof address, (const void *)&address, sizeof address);
    }
    return handle != NULL;
}

bool fw_library_load(fw_library *library, fw_error **error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    g_autofree char *file = g_strdup_printf(FILE_NAME, library->name, library->version);
    pthread_mutex_lock(&lock);
    if (!library->is_tried && !fill_table(library, file))
        library->failure = g_intern_string(dlerror());
    library->is_tried = true;
    const char *failure = library->failure;
    pthread_mutex_unlock(&lock);
    return !failure ||
           fw_fail(error, FW_ERROR_OUTPUT,
                   "this needs %s, which cannot be loaded (%s); check that it is installed", file,
                   failure);
}
