/* How much memory there is, and hints to glibc's allocator that change only speed and its peak. */
#pragma once

#include <stdbool.h>

/* Whether `ulimit -v` is set. */
bool heap_is_limited(void);

/* Asks for huge pages if the input is one large file. Page faults are a sixth of its time. */
void heap_favour_speed(char *const *inputs);

/* Lowers the peak of a command that makes and frees many large arrays. */
void heap_favour_size(void);
