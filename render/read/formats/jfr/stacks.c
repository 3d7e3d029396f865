#include "read/formats/jfr/stacks.h"

#include <inttypes.h>

fw_jfr_stacks fw_jfr_stacks_new(fw_reader *reader, const fw_jfr_chunk *chunk, GHashTable *tracks)
{
    return (fw_jfr_stacks){
        .reader = reader,
        .chunk = chunk,
        .tracks = tracks,
        .frames = fw_jfr_frames_new(reader, chunk),
        .roots = fw_pool_array(chunk->pool, sizeof(fw_jfr_place)),
        .threads = fw_cache_new(chunk->pool),
        .leaves = fw_cache_new(chunk->pool),
        .path = fw_pool_array(chunk->pool, sizeof(fw_frame_id)),
    };
}

static char *thread_name(fw_jfr_stacks *stacks, const fw_jfr_record *thread)
{
    g_autoptr(GString) buffer = g_string_new(NULL);
    fw_slice name = fw_jfr_text(stacks->chunk, thread, FW_JFR_JAVA_NAME, buffer);
    /* There may be millions of these, and without a name each would have a tree of its own. */
    if (name.size == 0 && fw_jfr_number(thread, FW_JFR_VIRTUAL))
        name = fw_slice_of("[virtual thread]");
    if (name.size == 0)
        name = fw_jfr_text(stacks->chunk, thread, FW_JFR_OS_NAME, buffer);
    return fw_reader_text(stacks->reader, name);
}

/* A virtual thread has only the JVM's id, which Java prints as "#31". */
static char *thread_id(const fw_jfr_record *thread)
{
    int64_t id = fw_jfr_number(thread, FW_JFR_OS_ID);
    return id > 0 ? g_strdup_printf("%" PRId64, id)
                  : g_strdup_printf("#%" PRId64, fw_jfr_number(thread, FW_JFR_JAVA_ID));
}

/* The system gives the id of a thread that has ended to another, so the name counts too. */
static fw_track *track_of(fw_jfr_stacks *stacks, const char *name, const char *id)
{
    g_autofree char *key = g_strconcat(id, " ", name, NULL);
    fw_track *track = g_hash_table_lookup(stacks->tracks, key);
    if (track)
        return track;
    track = fw_reader_track(stacks->reader, name, FW_UNIT_NANOSECONDS);
    if (track)
        g_hash_table_insert(stacks->tracks, g_steal_pointer(&key), track);
    return track;
}

static fw_jfr_place add_thread(fw_jfr_stacks *stacks, const fw_jfr_record *event, fw_jfr_slot slot)
{
    fw_jfr_record thread;
    if (!fw_jfr_follow(stacks->chunk, event, slot, &thread))
        return (fw_jfr_place){FW_ROOT, track_of(stacks, "", "")};
    g_autofree char *name = thread_name(stacks, &thread);
    g_autofree char *id = thread_id(&thread);
    fw_node_id node = fw_reader_thread(stacks->reader, fw_slice_of(name), fw_slice_of(id));
    return (fw_jfr_place){node, track_of(stacks, name, id)};
}

static fw_jfr_place root_of(fw_jfr_stacks *stacks, const fw_jfr_record *event)
{
    fw_jfr_slot slot =
        event->type->slots[FW_JFR_SAMPLED_THREAD] ? FW_JFR_SAMPLED_THREAD : FW_JFR_EVENT_THREAD;
    fw_fingerprint fingerprint = fw_jfr_print(fw_jfr_number(event, slot), 0);
    uint32_t number = fw_cache_find(stacks->threads, fingerprint);
    if (G_UNLIKELY(number == 0)) {
        fw_jfr_place root = add_thread(stacks, event, slot);
        g_array_append_val(stacks->roots, root);
        number = stacks->roots->len;
        fw_cache_add(stacks->threads, fingerprint, number);
    }
    return g_array_index(stacks->roots, fw_jfr_place, number - 1);
}

static void read_path(fw_jfr_stacks *stacks, const fw_jfr_record *trace)
{
    const fw_jfr_field *field = trace->type->slots[FW_JFR_FRAMES];
    if (!field || !field->is_array || field->encoding != FW_JFR_STRUCT) {
        fw_jfr_repair(stacks->chunk, FW_JFR_NO_CONSTANT, stacks->chunk->bytes.data);
        return;
    }

    /* It was passed over once, as a constant, so it is known to be whole. */
    fw_jfr_cursor cursor = fw_jfr_cursor_at(stacks->chunk, trace->values[FW_JFR_FRAMES].start);
    size_t depth = fw_jfr_count(&cursor);
    if (!fw_reader_check_depth(stacks->reader, depth))
        return;
    g_array_set_size(stacks->path, depth);
    for (size_t i = 0; i < depth; i++) {
        fw_jfr_record entry;
        fw_jfr_read_record(&cursor, field->type, &entry);
        g_array_index(stacks->path, fw_frame_id, i) = fw_jfr_method_frame(&stacks->frames, &entry);
    }
}

static fw_node_id add_stack(fw_jfr_stacks *stacks, const fw_jfr_record *event, fw_node_id node)
{
    fw_reader *reader = stacks->reader;
    fw_jfr_record trace;
    g_array_set_size(stacks->path, 0);
    if (!fw_jfr_follow(stacks->chunk, event, FW_JFR_STACK_TRACE, &trace))
        return fw_reader_remark(reader, node, FW_NO_STACK);
    read_path(stacks, &trace);
    if (stacks->path->len == 0)
        return fw_reader_remark(reader, node, FW_NO_STACK);

    /* It is the outer frames that are lost, so what is left must not pass for a root. */
    if (fw_jfr_number(&trace, FW_JFR_TRUNCATED))
        node = fw_reader_remark(reader, node, "[truncated]");
    for (unsigned i = stacks->path->len; i-- > 0;)
        node = fw_tree_child(&reader->profile->tree, node,
                             g_array_index(stacks->path, fw_frame_id, i));
    return node;
}

fw_jfr_lookup fw_jfr_look_ahead(fw_jfr_stacks *stacks, const fw_jfr_record *event)
{
    fw_jfr_place thread = root_of(stacks, event);
    fw_fingerprint fingerprint =
        fw_jfr_print(fw_jfr_number(event, FW_JFR_STACK_TRACE), thread.node);
    fw_cache_prefetch(stacks->leaves, fingerprint);
    return (fw_jfr_lookup){thread, fingerprint};
}

fw_jfr_place fw_jfr_place_of(fw_jfr_stacks *stacks, const fw_jfr_record *event,
                             const fw_jfr_lookup *lookup)
{
    fw_reader *reader = stacks->reader;
    fw_node_id node = fw_cache_find(stacks->leaves, lookup->fingerprint);
    if (node == FW_ROOT) {
        node = add_stack(stacks, event, lookup->thread.node);
        fw_cache_add(stacks->leaves, lookup->fingerprint, node);
        fw_reader_check_size(reader);
    }

    fw_frame_id leaf =
        reader->settings->classes ? fw_jfr_class_frame(&stacks->frames, event) : FW_ROOT_FRAME;
    if (leaf != FW_ROOT_FRAME) {
        node = fw_tree_child(&reader->profile->tree, node, leaf);
        fw_reader_check_size(reader);
    }
    return (fw_jfr_place){node, lookup->thread.track};
}
