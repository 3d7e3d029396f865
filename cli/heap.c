#include "heap.h"

#include <sys/resource.h>

bool heap_is_limited(void)
{
    struct rlimit addresses;
    return getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY;
}

#ifdef FW_HAVE_MALLOPT

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MIB = 1 << 20,
    HUGE_PAGE = 2 * MIB,
    RESERVE = 44 * MIB,    /* of addresses, which take no memory until they are used */
    USUAL_PAD = 128 << 10, /* glibc's default */
};

static bool is_one_large_file(char *const *inputs)
{
    struct stat file;
    return inputs[0] && !inputs[1] && stat(inputs[0], &file) == 0 && file.st_size >= 4L * MIB;
}

/* Many kernels give huge pages only where asked, so the heap is grown once, and that is marked. */
void heap_favour_speed(char *const *inputs)
{
    if (!is_one_large_file(inputs) || heap_is_limited())
        return;
    uintptr_t start = (uintptr_t)sbrk(0);
    mallopt(M_MMAP_THRESHOLD, 8 * MIB);
    mallopt(M_TRIM_THRESHOLD, 2 * RESERVE);
    mallopt(M_TOP_PAD, RESERVE);
    void *volatile growth = malloc(MIB);
    free(growth);
    mallopt(M_TOP_PAD, USUAL_PAD);

    uintptr_t first = (start / HUGE_PAGE + 1) * HUGE_PAGE, end = (uintptr_t)sbrk(0);
    if (end > first)
        madvise((void *)first, end - first, MADV_HUGEPAGE);
}

/* glibc would put large arrays in the heap, where the gaps between them add a fifth to the peak. */
void heap_favour_size(void)
{
    mallopt(M_MMAP_THRESHOLD, MIB);
}

#else

void heap_favour_speed(char *const *inputs)
{
    (void)inputs;
}

void heap_favour_size(void)
{
}

#endif
