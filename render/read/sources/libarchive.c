#include "read/sources/libarchive.h"

#include "base/loader.h"

#include <pthread.h>

#define NAME(name) "archive_" #name,

static fw_libarchive table;

static void make_locale(void)
{
    table.utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

const fw_libarchive *fw_libarchive_get(void)
{
    static const char *const names[] = {FW_LIBARCHIVE_FUNCTIONS(NAME) NULL};
    static fw_library library = {"archive", 13, FW_ARCHIVE_FOLDER, names, .table = &table};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_locale);
    return fw_library_load(&library, NULL) ? &table : NULL;
}
