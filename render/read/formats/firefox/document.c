#include "read/formats/firefox/document.h"

/* A string in a list of threads. It holds a whole profile, or one more thread of `process`. */
typedef struct embedded {
    fw_slice text;
    fw_ff_process *process;
} embedded;

typedef struct reading {
    fw_ff_input input;
    fw_ff_document *document;
    GArray *embedded; /* read last, so that nothing recurses */
} reading;

/* A profile whose end has not been reached. */
typedef struct open_profile {
    fw_ff_process *process;
    bool is_among_children; /* the cursor is in its list of processes */
} open_profile;

static fw_ff_process *add_process(reading *state)
{
    fw_ff_process *process = FW_POOL_ZEROS(state->input.reader->pool, fw_ff_process, 1);
    process->meta = fw_ff_meta_new(state->input.reader->pool);
    g_ptr_array_add(state->document->processes, process);
    fw_ff_hold(&state->input, sizeof *process + FW_FF_SMALL_RECORD);
    return process;
}

static fw_ff_thread *add_thread(reading *state, const fw_ff_process *process)
{
    GPtrArray *threads = state->document->threads;
    fw_slice none = fw_slice_of("");
    fw_ff_thread *thread = FW_POOL_NEW(state->input.reader->pool, fw_ff_thread, process,
                                       threads->len + 1, none, none, .id = none);
    g_ptr_array_add(threads, thread);
    fw_ff_hold(&state->input, sizeof *thread);
    return thread;
}

/* NULL unless all of them are there. */
static GArray *read_strings(fw_ff_input *input)
{
    if (!fw_json_enter_array(input->json) || !fw_ff_hold(input, FW_FF_SMALL_RECORD))
        return NULL;
    GArray *strings = fw_pool_array(input->reader->pool, sizeof(fw_slice));
    while (fw_json_next_item(input->json)) {
        fw_slice text = fw_ff_read_text(input);
        g_array_append_val(strings, text);
    }
    return fw_json_is_whole(input->json) ? strings : NULL;
}

static void read_store_member(fw_ff_input *input, fw_ff_store *store, fw_slice key)
{
    fw_ff_table_id id = fw_ff_table_named(key);
    if (id != FW_FF_TABLES)
        store->tables[id] = fw_ff_table_read(input, id);
    else if (fw_slice_is(key, "stringArray") || fw_slice_is(key, "stringTable"))
        store->strings = read_strings(input);
    else if (fw_slice_is(key, "libs"))
        store->libraries = fw_ff_libraries_read(input);
}

static void read_thread_member(fw_ff_input *input, fw_ff_thread *thread, fw_slice key)
{
    if (fw_slice_is(key, "name"))
        thread->name = fw_ff_read_text(input);
    else if (fw_slice_is(key, "processName"))
        thread->process_name = fw_ff_read_text(input);
    else if (fw_slice_is(key, "tid"))
        thread->id = fw_ff_read_text(input);
    else
        read_store_member(input, &thread->own, key);
}

static void read_threads(reading *state, fw_ff_process *process)
{
    fw_json *json = state->input.json;
    FW_JSON_EACH_ITEM (json) {
        if (fw_json_peek(json) == FW_JSON_STRING) {
            embedded item = {fw_ff_read_text(&state->input), process};
            g_array_append_val(state->embedded, item);
        } else if (fw_json_enter_object(json)) {
            fw_ff_thread *thread = add_thread(state, process);
            for (fw_slice key; fw_json_next_key(json, &key);)
                read_thread_member(&state->input, thread, key);
        }
    }
}

static void read_shared(fw_ff_input *input, fw_ff_store *shared)
{
    FW_JSON_EACH_KEY (input->json, key)
        read_store_member(input, shared, key);
}

/* False if `key` is not one of a profile's own, whose value is then still to be taken. */
static bool read_profile_member(reading *state, fw_ff_process *process, fw_slice key)
{
    if (fw_slice_is(key, "threads"))
        read_threads(state, process);
    else if (fw_slice_is(key, "meta"))
        fw_ff_meta_read(process->meta, &state->input);
    else if (fw_slice_is(key, "shared"))
        read_shared(&state->input, &process->shared);
    else if (fw_slice_is(key, "libs"))
        read_store_member(&state->input, &process->shared, key);
    else
        return false;
    return true;
}

static void enter_profile(reading *state, GArray *open)
{
    if (fw_json_enter_object(state->input.json)) {
        open_profile profile = {add_process(state), false};
        g_array_append_val(open, profile);
    }
}

/* Reads a profile and those inside it. Its other members go to `thread`, unless that is NULL. */
static void read_profiles(reading *state, fw_ff_thread *thread)
{
    fw_json *json = state->input.json;
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(open_profile));
    enter_profile(state, open);
    for (fw_slice key; open->len > 0;) {
        open_profile *top = &g_array_index(open, open_profile, open->len - 1);
        if (top->is_among_children) {
            top->is_among_children = fw_json_next_item(json);
            if (top->is_among_children)
                enter_profile(state, open);
        } else if (!fw_json_next_key(json, &key)) {
            g_array_set_size(open, open->len - 1);
        } else if (fw_slice_is(key, "processes")) {
            top->is_among_children = fw_json_enter_array(json);
        } else if (fw_slice_is(key, "profile")) { /* as DevTools wrapped it */
            enter_profile(state, open);
        } else if (!read_profile_member(state, top->process, key) && thread && open->len == 1) {
            read_thread_member(&state->input, thread, key);
        }
    }
}

static void read_embedded(reading *state, embedded item)
{
    g_autoptr(fw_source) source = fw_source_from_embedded(state->input.reader->log, item.text);
    g_autoptr(fw_json) json = fw_json_new(source);
    state->input.json = json;
    read_profiles(state, add_thread(state, item.process));
    state->document->is_whole &= fw_json_is_whole(json);
}

fw_ff_document *fw_ff_document_read(fw_reader *reader)
{
    fw_ff_document *document =
        FW_POOL_NEW(reader->pool, fw_ff_document, .processes = fw_pool_list(reader->pool, NULL),
                    .threads = fw_pool_list(reader->pool, NULL));
    g_autoptr(fw_json) json = fw_json_new(reader->lines.source);
    g_autoptr(GArray) later = g_array_new(FALSE, FALSE, sizeof(embedded));
    reading state = {{reader, json, 0}, document, later};

    read_profiles(&state, NULL);
    document->is_whole = fw_json_is_whole(json);
    fw_json_expect_end(json);
    for (unsigned i = 0; i < later->len && !reader->log->error; i++)
        read_embedded(&state, g_array_index(later, embedded, i));
    return document;
}

fw_ff_store fw_ff_thread_view(const fw_ff_thread *thread)
{
    const fw_ff_store *shared = &thread->process->shared;
    fw_ff_store view = thread->own;
    for (fw_ff_table_id id = FW_FF_STACKS; id < FW_FF_TABLES; id++)
        view.tables[id] = view.tables[id] ? view.tables[id] : shared->tables[id];
    view.strings = view.strings ? view.strings : shared->strings;
    view.libraries = view.libraries ? view.libraries : shared->libraries;
    return view;
}
