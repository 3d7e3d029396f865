/*
 * bin/flamewright in the portable archive. It is linked statically, and starts the real program
 * with the loader and the libraries that came with it, so that nothing of the system's is needed.
 */
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static _Noreturn void fail(const char *subject)
{
    (void)fprintf(stderr, "flamewright: error: %s: %s\n", subject, strerror(errno));
    exit(1);
}

static char *join(const char *root, const char *name)
{
    char *path;
    if (asprintf(&path, "%s/%s", root, name) < 0)
        fail(name);
    return path;
}

int main(int argc, char **argv)
{
    /* Unlike /proc/self/exe, this needs nothing to be mounted. */
    const char *started_as = (const char *)getauxval(AT_EXECFN);
    char *self = realpath(started_as, NULL);
    if (!self)
        fail(started_as);
    const char *root = dirname(dirname(self));

    /* The system's converters and font rules may be for other releases of these libraries. */
    setenv("GCONV_PATH", join(root, "lib/gconv"), 1);
    setenv("FONTCONFIG_FILE", join(root, "lib/fonts.conf"), 0);

    /* The loader expands $ORIGIN, so the folder's name may hold a colon. */
    char *start[] = {join(root, "lib/ld.so"), "--inhibit-cache", "--library-path", "$ORIGIN",
                     join(root, "lib/flamewright")};
    size_t count = sizeof start / sizeof *start;
    char **words = calloc(count + (size_t)argc, sizeof *words);
    if (!words)
        fail(started_as);
    memcpy(words, start, sizeof start);
    memcpy(words + count, argv + 1, (size_t)(argc - 1) * sizeof *words);
    execv(words[0], words);
    fail(words[0]);
}
