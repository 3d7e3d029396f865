#include "read/formats/apd/calls.h"

/* The profile's columns. MEMORY is added only when a trace proves to have it. */
enum {
    WALL,
    USER,
    SYSTEM,
    CPU,
    CALLS,
    MEMORY,
};

typedef struct function {
    char *name;
    fw_kind kind;
    bool has_own_file;
    size_t open; /* its calls on the stack, so that a stray exit is known without a search */

    /* Of its last call, which the next one is nearly always like. */
    fw_frame_id frame;
    uint32_t file_id;
} function;

typedef struct call {
    function *function;
    fw_node_id node;
} call;

typedef struct gauge {
    fw_node_id first; /* where the first reading belongs; FW_ROOT before there is one */
    uint32_t first_step;
    bool has_moved;
    double bytes;
} gauge;

struct fw_apd_calls {
    fw_reader *reader;
    fw_track *track;
    double now;

    /* Of the current trace. */
    GHashTable *files;     /* id -> path */
    GHashTable *functions; /* id -> function */
    GArray *stack;         /* call */
    gauge memory;
};

static void free_function(gpointer item)
{
    g_free(((function *)item)->name);
    g_free(item);
}

fw_apd_calls *fw_apd_calls_new(fw_reader *reader)
{
    static const char *const times[] = {
        [WALL] = "wall", [USER] = "user", [SYSTEM] = "system", [CPU] = "cpu"};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        fw_profile_new_metric(reader->profile, times[i], FW_UNIT_NANOSECONDS, "", FW_ROLE_WEIGHT);
    fw_profile_new_metric(reader->profile, "calls", FW_UNIT_COUNT, "calls", FW_ROLE_CALLS);

    return FW_POOL_NEW(reader->pool, fw_apd_calls, .reader = reader,
                       .track = fw_reader_track(reader, "", FW_UNIT_NANOSECONDS),
                       .files = fw_pool_table_by_number(reader->pool, g_free),
                       .functions = fw_pool_table_by_number(reader->pool, free_function),
                       .stack = fw_pool_array(reader->pool, sizeof(call)));
}

void fw_apd_declare_file(fw_apd_calls *calls, uint32_t id, fw_slice path)
{
    g_hash_table_insert(calls->files, GUINT_TO_POINTER(id), fw_reader_text(calls->reader, path));
}

static function *find_function(const fw_apd_calls *calls, uint32_t id)
{
    return g_hash_table_lookup(calls->functions, GUINT_TO_POINTER(id));
}

/* APD lists these as user code, but their file is one that they run or are called from. */
static bool is_fileless(const char *name)
{
    static const char *const names[] = {
        "main", "include", "include_once",        "require", "require_once",
        "eval", "???",     "apd_set_pprof_trace", NULL,
    };
    return g_strv_contains(names, name);
}

void fw_apd_declare_function(fw_apd_calls *calls, uint32_t id, fw_slice name, bool is_builtin)
{
    /* An id that is declared again is changed in place, since the stack may point to it. */
    function *callee = find_function(calls, id);
    if (!callee) {
        callee = g_new0(function, 1);
        g_hash_table_insert(calls->functions, GUINT_TO_POINTER(id), callee);
    }
    g_free(callee->name);
    callee->name = fw_reader_text(calls->reader, name);
    callee->kind = is_builtin ? FW_KIND_BUILTIN : FW_KIND_APP;
    callee->has_own_file = !is_builtin && !is_fileless(callee->name);
    callee->frame = FW_ROOT_FRAME;
}

static function *make_up_function(fw_apd_calls *calls, uint32_t id)
{
    fw_log_repair_at(calls->reader->log, "a function that no '&' line declares has no name",
                     "line %zu", calls->reader->lines.number);
    fw_apd_declare_function(calls, id, fw_slice_of("???"), false);
    return find_function(calls, id);
}

/* It has no line: a record gives that of the call site, which may be in another file. */
static fw_frame_id frame_for(fw_apd_calls *calls, function *callee, uint32_t file_id)
{
    if (callee->frame == FW_ROOT_FRAME || (callee->has_own_file && callee->file_id != file_id)) {
        fw_frame frame = {.name = callee->name, .kind = callee->kind};
        if (callee->has_own_file)
            frame.file = g_hash_table_lookup(calls->files, GUINT_TO_POINTER(file_id));
        callee->frame = fw_frames_add(&calls->reader->profile->frames, frame);
        callee->file_id = file_id;
    }
    return callee->frame;
}

static fw_node_id current_node(const fw_apd_calls *calls)
{
    GArray *stack = calls->stack;
    return stack->len > 0 ? g_array_index(stack, call, stack->len - 1).node : FW_ROOT;
}

void fw_apd_enter(fw_apd_calls *calls, uint32_t function_id, uint32_t file_id)
{
    function *callee = find_function(calls, function_id);
    if (!callee)
        callee = make_up_function(calls, function_id);

    fw_tree *tree = &calls->reader->profile->tree;
    fw_node_id node = fw_tree_child(tree, current_node(calls), frame_for(calls, callee, file_id));
    call entered = {callee, node};
    g_array_append_val(calls->stack, entered);
    callee->open++;
    fw_tree_add(tree, CALLS, node, 1);
    fw_track_step(calls->track, calls->now, node);
    fw_track_weigh(calls->track, CALLS, 1);
    fw_reader_check_depth(calls->reader, calls->stack->len);
    fw_reader_check_size(calls->reader);
}

/* `step` is the position of one of the node's on the track. */
static void charge(fw_apd_calls *calls, fw_node_id node, uint32_t step, int column, double weight)
{
    fw_tree_add(&calls->reader->profile->tree, column, node, weight);
    fw_track_weigh_at(calls->track, step, column, weight, FW_SPREAD_EVENLY);
}

void fw_apd_spend(fw_apd_calls *calls, double user, double system, double wall)
{
    const double times[] = {[WALL] = wall, [USER] = user, [SYSTEM] = system, [CPU] = user + system};
    fw_node_id node = fw_profile_leaf(calls->reader->profile, current_node(calls));
    fw_track_stay(calls->track, calls->now, node);
    for (int column = WALL; column <= CPU; column++)
        charge(calls, node, fw_track_last(calls->track), column, times[column]);
    calls->now += wall;
    if (calls->stack->len == 0)
        fw_track_step(calls->track, calls->now, FW_ROOT);
}

/* APD 1.0.1 writes PHP's constant limit instead, so readings count only once they differ. */
static void gauge_memory(fw_apd_calls *calls, fw_node_id node, uint32_t step, double bytes)
{
    gauge *memory = &calls->memory;
    fw_profile *profile = calls->reader->profile;
    if (memory->first == FW_ROOT)
        *memory = (gauge){.first = node, .first_step = step, .bytes = bytes};
    if (bytes == memory->bytes)
        return;

    if (fw_profile_metric_count(profile) == MEMORY)
        fw_profile_new_metric(profile, "memory", FW_UNIT_BYTES, "", FW_ROLE_SIGNED);
    if (!memory->has_moved)
        charge(calls, memory->first, memory->first_step, MEMORY, memory->bytes);
    charge(calls, node, step, MEMORY, bytes - memory->bytes);
    memory->has_moved = true;
    memory->bytes = bytes;
}

static call pop(fw_apd_calls *calls)
{
    call left = g_array_index(calls->stack, call, calls->stack->len - 1);
    g_array_set_size(calls->stack, calls->stack->len - 1);
    left.function->open--;
    fw_track_step(calls->track, calls->now, current_node(calls));
    return left;
}

void fw_apd_leave(fw_apd_calls *calls, uint32_t function_id, const double *memory)
{
    /* A call that began before the trace closes nothing, and its reading goes to what is open. */
    call left = {.node = current_node(calls)};
    const function *callee = find_function(calls, function_id);
    uint32_t step = fw_track_last(calls->track);
    while (callee && callee->open > 0 && left.function != callee) {
        step = fw_track_last(calls->track);
        left = pop(calls);
    }
    if (memory && left.node != FW_ROOT)
        gauge_memory(calls, left.node, step, *memory);
}

bool fw_apd_is_last_open(const fw_apd_calls *calls, uint32_t function_id)
{
    const function *callee = find_function(calls, function_id);
    return callee && callee->open == 1 && g_array_index(calls->stack, call, 0).function == callee;
}

void fw_apd_end_trace(fw_apd_calls *calls)
{
    while (calls->stack->len > 0)
        pop(calls);
    g_hash_table_remove_all(calls->files);
    g_hash_table_remove_all(calls->functions);
    calls->memory = (gauge){0};
}
