#include "read/sources/libarchive.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>

static fw_libarchive library;
static bool is_loaded;

/* ISO C has no cast from dlsym's result to a function pointer, so its bytes are copied. */
static bool find(void *handle, const char *name, void *function)
{
    void *address = dlsym(handle, name);
    memcpy(function, (const void *)&address, sizeof address);
    return address != NULL;
}

static void load(void)
{
    void *handle = dlopen(FW_LIBARCHIVE_FILE, RTLD_LAZY | RTLD_LOCAL);
    if (!handle)
        return;
    is_loaded = true;
#define FIND(name) is_loaded &= find(handle, "archive_" #name, (void *)&library.name);
    FW_LIBARCHIVE_FUNCTIONS(FIND)
    library.utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

const fw_libarchive *fw_libarchive_get(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return is_loaded ? &library : NULL;
}
