#include "read_queue.h"

#include "perf_data.h"

#include <pthread.h>

typedef struct reading {
    const read_queue *queue;
    const char *path;
    pthread_t thread;
    held_messages *messages; /* NULL unless a thread has it */
    GPtrArray *profiles;
    exit_status status;
} reading;

struct read_queue {
    read_queue_fn *read;
    const fw_options *options;
    size_t jobs;
    size_t count, passed; /* files; and those that have had their chance of a thread */
    reading *readings;
};

read_queue *read_queue_new(char *const *paths, read_queue_fn *read, const arguments *given)
{
    read_queue *queue = g_new(read_queue, 1);
    size_t count = g_strv_length((char **)paths);
    *queue =
        (read_queue){read, given->options, given->jobs, count, .readings = g_new(reading, count)};
    for (size_t i = 0; i < count; i++)
        queue->readings[i] = (reading){queue, .path = paths[i]};
    return queue;
}

static void *read_on_thread(void *data)
{
    reading *r = data;
    messages_hold(r->messages);
    r->status = r->queue->read(r->profiles, r->path, r->queue->options);
    return NULL;
}

static void release(reading *r)
{
    g_clear_pointer(&r->messages, messages_free_held);
    for (unsigned i = 0; i < r->profiles->len; i++)
        fw_profile_free(g_ptr_array_index(r->profiles, i));
    g_ptr_array_unref(r->profiles);
}

/* A pipe could keep a thread waiting for ever, and perf prints for itself. */
static void start(reading *r)
{
    if (g_str_equal(r->path, "-") || !g_file_test(r->path, G_FILE_TEST_IS_REGULAR) ||
        perf_data_is_at(r->path))
        return;
    r->messages = messages_new_held();
    r->profiles = g_ptr_array_new();
    if (pthread_create(&r->thread, NULL, read_on_thread, r) != 0)
        release(r);
}

void read_queue_look_past(read_queue *queue, size_t index)
{
    queue->passed = MAX(queue->passed, index + 1);
    while (queue->passed < MIN(index + queue->jobs, queue->count))
        start(&queue->readings[queue->passed++]);
}

exit_status read_queue_take(read_queue *queue, size_t index, GPtrArray *profiles)
{
    read_queue_look_past(queue, index);
    reading *r = &queue->readings[index];
    if (!r->messages)
        return queue->read(profiles, r->path, queue->options);
    pthread_join(r->thread, NULL);
    messages_say_held(r->messages);
    g_ptr_array_extend(profiles, r->profiles, NULL, NULL);
    g_ptr_array_set_size(r->profiles, 0);
    release(r);
    return r->status;
}

void read_queue_free(read_queue *queue)
{
    for (reading *r = queue->readings; r < queue->readings + queue->count; r++) {
        if (!r->messages)
            continue;
        messages_cancel_held(r->messages);
        pthread_join(r->thread, NULL);
        release(r);
    }
    g_free(queue->readings);
    g_free(queue);
}
