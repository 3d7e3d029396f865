/* Without call stacks only containment can be rebuilt: bundle, promise, function, by position. */
#include "read/formats/cfengine/frame.h"
#include "read/formats/cfengine/shapes.h"

#include <math.h>

typedef struct sum {
    fw_kind kind;
    const char *name; /* a promise's is its type */
    const char *file;
    int line;
    double start, end, elapsed;

    struct sum *parent;
    double nested; /* the elapsed time of its children */
    fw_node_id node;
} sum;

/* What the policy says of a bundle and its event does not. */
typedef struct declaration {
    const char *type, *space;
} declaration;

typedef struct sums {
    fw_reader *reader;
    fw_json *json;
    GArray *all;              /* sum */
    GHashTable *declarations; /* by place_of() */
} sums;

static char *place_of(const char *name, const char *file, double line)
{
    return g_strdup_printf("%s:%.0f:%s", name, line, file);
}

static void read_events(sums *state)
{
    fw_cf_event event = fw_cf_event_empty(state->reader->pool);
    if (!fw_json_enter_array(state->json))
        return;
    while (fw_cf_event_next(state->json, &event)) {
        sum item = {
            .kind = fw_cf_kind(fw_slice_of_buffer(event.type)),
            .line = event.line,
            .start = event.start,
            .end = event.end,
            .elapsed = event.elapsed,
        };
        item.name = fw_reader_keep(state->reader, fw_slice_of_buffer(event.name));
        item.file = fw_reader_keep(state->reader, fw_slice_of_buffer(event.file));
        if (item.kind == FW_KIND_UNKNOWN)
            fw_json_repair(state->json,
                           "an event that is no bundle, promise or function is left out");
        else if (!isnan(item.elapsed))
            g_array_append_val(state->all, item);
    }
    /* A bundle whose `methods` promise is lost would count its callees' time a second time. */
    if (!fw_json_is_whole(state->json))
        fw_log_fail(state->reader->log, 0,
                    "the file is truncated, and a pre-release profile adds up only with all its "
                    "events; copy or record it again");
}

static void read_declaration(sums *state)
{
    fw_json *json = state->json;
    declaration bundle = {"", ""};
    const char *name = "";
    const char *file = "";
    double line = 0;
    if (!fw_json_enter_object(json))
        return;
    for (fw_slice key; fw_json_next_key(json, &key);) {
        if (fw_slice_is(key, "bundleType"))
            bundle.type = fw_reader_keep(state->reader, fw_json_string(json));
        else if (fw_slice_is(key, "namespace"))
            bundle.space = fw_reader_keep(state->reader, fw_json_string(json));
        else if (fw_slice_is(key, "name"))
            name = fw_reader_keep(state->reader, fw_json_string(json));
        else if (fw_slice_is(key, "sourcePath"))
            file = fw_reader_keep(state->reader, fw_json_string(json));
        else if (fw_slice_is(key, "line"))
            line = fw_json_number(json, 0);
    }
    g_hash_table_insert(state->declarations, place_of(name, file, line),
                        g_memdup2(&bundle, sizeof bundle));
}

static void read_policy(sums *state)
{
    FW_JSON_EACH_KEY (state->json, key)
        if (fw_slice_is(key, "bundles"))
            FW_JSON_EACH_ITEM (state->json)
                read_declaration(state);
}

/* Puts each event after the one that contains it. */
static int compare_positions(gconstpointer first, gconstpointer second)
{
    G_STATIC_ASSERT(FW_KIND_BUNDLE < FW_KIND_PROMISE && FW_KIND_PROMISE < FW_KIND_FUNCTION);
    const sum *a = first;
    const sum *b = second;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (int)a->kind - (int)b->kind;
}

static void find_parents(GArray *all)
{
    g_array_sort(all, compare_positions);
    sum *bundle = NULL;
    sum *promise = NULL;
    for (unsigned i = 0; i < all->len; i++) {
        sum *item = &g_array_index(all, sum, i);
        if (item->kind == FW_KIND_BUNDLE)
            bundle = item;
        else if (item->kind == FW_KIND_FUNCTION && promise && promise->file == item->file &&
                 promise->start == item->start)
            item->parent = promise;
        else if (bundle && bundle->file == item->file && item->start <= bundle->end)
            item->parent = bundle;

        if (item->kind == FW_KIND_PROMISE)
            promise = item;
        if (item->parent)
            item->parent->nested += item->elapsed;
    }
}

static fw_cf_item describe(const sums *state, const sum *item)
{
    fw_cf_item result = {
        .kind = item->kind,
        .name = fw_slice_of(item->name),
        .file = fw_slice_of(item->file),
        .line = item->line,
    };
    if (item->kind == FW_KIND_PROMISE)
        result.type = result.name;
    if (item->kind != FW_KIND_BUNDLE)
        return result;

    g_autofree char *place = place_of(item->name, item->file, item->line);
    const declaration *bundle = g_hash_table_lookup(state->declarations, place);
    if (bundle) {
        result.type = fw_slice_of(bundle->type);
        result.space = fw_slice_of(bundle->space);
    }
    return result;
}

static void add_sum(sums *state, sum *item)
{
    const sum *parent = item->parent;
    fw_cf_item description = describe(state, item);
    double self = MAX(item->elapsed - item->nested, 0);
    if (fw_cf_is_invocation(&description))
        self = 0; /* the bundle that it calls is a root of its own */
    if (parent && parent->kind == FW_KIND_PROMISE && parent->nested > parent->elapsed)
        self *= parent->elapsed / parent->nested;

    fw_tree *tree = &state->reader->profile->tree;
    fw_frame_id frame = fw_cf_frame(state->reader, &description);
    item->node = fw_tree_child(tree, parent ? parent->node : FW_ROOT, frame);
    fw_tree_add(tree, FW_CF_WALL, item->node, self);
}

void fw_cf_read_sums(fw_reader *reader, fw_json *json)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(sum));
    g_autoptr(GHashTable) declarations =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    sums state = {reader, json, all, declarations};

    if (!fw_json_enter_object(json))
        return;
    for (fw_slice key; fw_json_next_key(json, &key);) {
        if (fw_slice_is(key, "events"))
            read_events(&state);
        else if (fw_slice_is(key, "policy"))
            read_policy(&state);
    }

    find_parents(all);
    for (unsigned i = 0; i < all->len && !reader->log->error; i++)
        add_sum(&state, &g_array_index(all, sum, i));
    reader->profile->caveat = "This pre-release profile has no call stacks, so each bundle is a "
                              "root and edit_line bundles count twice.";
}
