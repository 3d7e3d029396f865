/*
 * A source that has another do its work on a second thread, a block ahead of the reader. The two
 * threads share nothing while a block is being filled. What the inner sources log meanwhile is held
 * back, and passed on with that block, so callbacks stay on the caller's thread and in their order.
 */
#include "base/error.h"
#include "read/sources/source.h"

#include <pthread.h>

enum {
    BLOCK = 512 << 10
};

typedef struct block {
    char *bytes;
    size_t size, taken;
} block;

typedef struct message {
    fw_message_level level;
    char *text;
} message;

typedef struct read_ahead {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t turn;
    bool is_filling, is_stopping; /* under the lock */
    block ready;

    /* The second thread's, while it is filling */
    fw_source *inner;
    fw_read_settings settings;
    fw_log log;
    GArray *messages;
    uint64_t done, size; /* its progress */
    block next;
} read_ahead;

static void hold_message(void *state, fw_message_level level, const char *text)
{
    g_array_append_vals(((read_ahead *)state)->messages, &(message){level, g_strdup(text)}, 1);
}

static void clear_message(gpointer held)
{
    g_free(((message *)held)->text);
}

static bool hold_progress(void *state, uint64_t done, uint64_t size)
{
    ((read_ahead *)state)->done = done;
    ((read_ahead *)state)->size = size;
    return true;
}

/* Returns false if the source is being freed. */
static bool await_turn(read_ahead *r, bool is_filling)
{
    pthread_mutex_lock(&r->lock);
    while (r->is_filling != is_filling && !r->is_stopping)
        pthread_cond_wait(&r->turn, &r->lock);
    bool goes_on = !r->is_stopping;
    pthread_mutex_unlock(&r->lock);
    return goes_on;
}

static void set_flag(read_ahead *r, bool *flag, bool value)
{
    pthread_mutex_lock(&r->lock);
    *flag = value;
    pthread_mutex_unlock(&r->lock);
    pthread_cond_signal(&r->turn);
}

/* Straight from the inner source's filter, past its buffer. */
static void *fill_blocks(void *state)
{
    read_ahead *r = state;
    while (await_turn(r, true)) {
        r->next.size = r->next.taken = 0;
        for (size_t size = 1; size > 0 && r->next.size < BLOCK; r->next.size += size)
            size = fw_source_pull(r->inner, r->next.bytes + r->next.size, BLOCK - r->next.size);
        set_flag(r, &r->is_filling, false);
    }
    return NULL;
}

static void pass_on_log(read_ahead *r, fw_log *log)
{
    const fw_read_settings *settings = log->settings;
    const fw_messages *messages = &settings->merge.messages;
    for (unsigned i = 0; messages->callback && i < r->messages->len; i++) {
        message held = g_array_index(r->messages, message, i);
        messages->callback(messages->closure, held.level, held.text);
    }
    g_array_set_size(r->messages, 0);
    if (!log->error)
        fw_error_forward(r->log.error, &log->error);
    fw_log_progress(log, r->done, r->size);
}

static size_t pull_ahead(fw_source *source, char *into, size_t size)
{
    read_ahead *r = source->state;
    if (r->ready.taken == r->ready.size) {
        await_turn(r, false);
        pass_on_log(r, source->log);
        block filled = r->next;
        r->next = (block){.bytes = r->ready.bytes};
        r->ready = filled;
        source->truncated = filled.size == 0 && r->inner->truncated;
        if (filled.size > 0)
            set_flag(r, &r->is_filling, true);
    }
    size = MIN(size, r->ready.size - r->ready.taken);
    memcpy(into, r->ready.bytes + r->ready.taken, size);
    r->ready.taken += size;
    return size;
}

static void set_logs(fw_source *source, fw_log *log)
{
    for (; source; source = source->inner)
        source->log = log;
}

static void free_parts(read_ahead *r)
{
    pthread_mutex_destroy(&r->lock);
    pthread_cond_destroy(&r->turn);
    fw_log_clear(&r->log);
    g_array_unref(r->messages);
    g_free(r->ready.bytes);
    g_free(r->next.bytes);
    g_free(r);
}

static void stop(void *state)
{
    read_ahead *r = state;
    set_flag(r, &r->is_stopping, true);
    pthread_join(r->thread, NULL);
    fw_source_free(r->inner);
    free_parts(r);
}

fw_source *fw_source_read_ahead(fw_source *inner)
{
    fw_log *log = inner->log;
    read_ahead *r = g_new(read_ahead, 1);
    *r = (read_ahead){.ready.bytes = g_malloc(BLOCK),
                      .next.bytes = g_malloc(BLOCK),
                      .inner = inner,
                      .settings = *log->settings,
                      .messages = g_array_new(FALSE, FALSE, sizeof(message))};
    g_array_set_clear_func(r->messages, clear_message);
    r->settings.merge.messages.callback = hold_message;
    r->settings.on_progress = hold_progress;
    r->settings.merge.messages.closure = r->settings.progress_closure = r;
    r->log = fw_log_open(log->name, &r->settings);
    pthread_mutex_init(&r->lock, NULL);
    pthread_cond_init(&r->turn, NULL);
    if (pthread_create(&r->thread, NULL, fill_blocks, r) != 0) {
        free_parts(r);
        return inner;
    }
    set_logs(inner, &r->log);
    set_flag(r, &r->is_filling, true);
    return fw_source_new(log, pull_ahead, r, stop, NULL);
}
