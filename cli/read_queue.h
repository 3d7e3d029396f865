/* Files that are taken in order, while other threads already read the next few. */
#pragma once

#include "arguments.h"

typedef struct read_queue read_queue;

/* Reads a file into a list of profiles. What it says is held back until the file is taken. */
typedef exit_status read_queue_fn(GPtrArray *profiles, const char *path, const fw_options *options);

/* `paths`, which end in NULL, and the options must stay as they are until it is freed. */
read_queue *read_queue_new(char *const *paths, read_queue_fn *read, const arguments *given);
void read_queue_free(read_queue *queue);

/* Starts on the files that follow `index`. */
void read_queue_look_past(read_queue *queue, size_t index);

/* Appends the profiles of the file at `index`, and starts on the next. `index` must only rise. */
exit_status read_queue_take(read_queue *queue, size_t index, GPtrArray *profiles);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(read_queue, read_queue_free)
