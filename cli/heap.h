/* How much memory there is, and hints to glibc's allocator that change only speed and its peak. */
#pragma once

#include <stdbool.h>

/* Whether `ulimit -v` is set. */
bool heap_is_limited(void);

/* If the inputs are one large file, a sixth of the time would otherwise go into page faults. */
void heap_favour_speed(char *const *inputs);

/* For one that makes and frees many large arrays. */
void heap_favour_size(void);
