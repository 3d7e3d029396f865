/* Hints to glibc's allocator. They change only speed and the peak of memory. */
#pragma once

/* If the inputs are one large file, a sixth of the time would otherwise go into page faults. */
void heap_favour_speed(char *const *inputs);

/* For one that makes and frees many large arrays. */
void heap_favour_size(void);
