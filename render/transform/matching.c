#include "transform/matching.h"

#include "transform/stable_names.h"
#include "transform/threads.h"

enum {
    BEFORE = 1 << FW_BEFORE,
    AFTER = 1 << FW_AFTER,
    INNER = 1 << FW_SIDES, /* it has a caller somewhere */
};

/* For each frame, the flags above: on which sides it has weight. */
static uint8_t *find_presence(const fw_edit *edit)
{
    const fw_tree *tree = &edit->profile->tree;
    const double *before = tree->self[edit->other_side];
    const double *after = tree->self[edit->column];
    g_autofree uint8_t *nodes = g_new0(uint8_t, tree->count);
    uint8_t *frames = g_new0(uint8_t, edit->frame_count);
    for (fw_node_id id = tree->count - 1; id > FW_ROOT; id--) {
        fw_node node = tree->nodes[id];
        nodes[id] |= (before[id] != 0 ? BEFORE : 0) | (after[id] != 0 ? AFTER : 0);
        nodes[node.parent] |= nodes[id];
        frames[node.frame] |= nodes[id] | (node.parent != FW_ROOT ? INNER : 0);
    }
    return frames;
}

static bool is_shown_thread(const fw_frame *frame, fw_threads mode)
{
    return frame->kind == FW_KIND_THREAD && (mode != FW_THREADS_DEFAULT || !frame->is_implied);
}

/* Folding has made a thread's name an ordinary frame, if an outermost one. */
static void adopt_folded_threads(fw_edit *edit, const uint8_t *presence, fw_threads mode)
{
    g_autoptr(GHashTable) threads = g_hash_table_new(g_str_hash, g_str_equal);
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        if (is_shown_thread(&edit->frames[id], mode))
            g_hash_table_insert(threads, (gpointer)edit->frames[id].name, &edit->frames[id]);
    for (fw_frame_id id = 1; g_hash_table_size(threads) > 0 && id < edit->frame_count; id++) {
        const fw_frame *thread = g_hash_table_lookup(threads, edit->frames[id].name);
        if (thread && !(presence[id] & INNER) && edit->frames[id].kind != FW_KIND_THREAD)
            fw_edit_replace(edit, id, *thread);
    }
}

/* Threads that only one side shows would keep everything apart, and so would a renamed program. */
static void match_threads(fw_edit *edit, const uint8_t *presence, fw_threads mode)
{
    const char *names[FW_SIDES] = {NULL, NULL};
    bool are_lone = true;
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
            if (!is_shown_thread(&edit->frames[id], mode) || !(presence[id] & 1 << side))
                continue;
            are_lone &= !names[side] || g_str_equal(names[side], edit->frames[id].name);
            names[side] = edit->frames[id].name;
        }
    }
    bool are_shared = names[FW_BEFORE] && names[FW_AFTER];
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        if (frame.kind != FW_KIND_THREAD)
            continue;
        if (!are_shared)
            fw_edit_hide(edit, id);
        else if (are_lone && is_shown_thread(&frame, mode))
            frame.name = frame.thread = names[FW_AFTER];
        fw_edit_replace(edit, id, frame);
    }
}

/* How much of their places namesakes must share to be one function, from the most to the least. */
typedef enum likeness {
    SAME_POSITION,
    SAME_FILE,
    SAME_FILE_NAME, /* in any folder and module */
    SAME_REALM,     /* the kernel or not */
    SAME_NAME,
} likeness;

typedef struct matcher {
    fw_edit *edit;
    const uint8_t *presence;
    likeness level;
} matcher;

static int compare_numbers(int a, int b)
{
    return (a > b) - (a < b);
}

static const char *file_name(const fw_frame *frame)
{
    return fw_slice_after_last(fw_slice_after_last(fw_slice_of(frame->file), '/'), '\\').data;
}

static int compare_likeness(gconstpointer left, gconstpointer right, gpointer closure)
{
    const matcher *m = closure;
    const fw_frame *a = &m->edit->frames[*(const fw_frame_id *)left];
    const fw_frame *b = &m->edit->frames[*(const fw_frame_id *)right];
    int order = strcmp(a->name, b->name);
    if (order == 0 && m->level <= SAME_REALM)
        order = compare_numbers(a->kind == FW_KIND_KERNEL, b->kind == FW_KIND_KERNEL);
    if (order == 0 && m->level <= SAME_FILE_NAME)
        order = strcmp(file_name(a), file_name(b));
    if (order == 0 && m->level <= SAME_FILE)
        order = strcmp(a->file, b->file) ? strcmp(a->file, b->file) : strcmp(a->module, b->module);
    if (order == 0 && m->level == SAME_POSITION)
        order = compare_numbers(a->by_line ? a->line : 0, b->by_line ? b->line : 0);
    if (order == 0 && m->level == SAME_POSITION)
        order = compare_numbers(a->by_line ? a->column : 0, b->by_line ? b->column : 0);
    return order;
}

/* How many of the sorted `ids` are like the first. */
static size_t count_alike(matcher *m, const fw_frame_id *ids, size_t count)
{
    size_t alike = 1;
    while (alike < count && compare_likeness(ids, ids + alike, m) == 0)
        alike++;
    return alike;
}

/* Whether something seems to have vanished while a namesake appeared, which is taken for a move. */
static bool seem_moved(matcher *m, const fw_frame_id *ids, size_t count)
{
    bool is_seen[(BEFORE | AFTER) + 1] = {false};
    for (size_t at = 0; at < count;) {
        uint8_t sides = 0;
        for (size_t end = at + count_alike(m, ids + at, count - at); at < end; at++)
            sides |= m->presence[ids[at]] & (BEFORE | AFTER);
        is_seen[sides] = true;
    }
    return is_seen[BEFORE] && is_seen[AFTER];
}

/* The after side says where the function is, as far as its own frames agree. */
static fw_frame find_place(const matcher *m, const fw_frame_id *ids, size_t count)
{
    uint8_t side = BEFORE;
    for (size_t i = 0; i < count; i++)
        side = m->presence[ids[i]] & AFTER ? AFTER : side;
    fw_frame place = {0};
    for (size_t i = 0; i < count; i++) {
        const fw_frame *frame = &m->edit->frames[ids[i]];
        if (!(m->presence[ids[i]] & side))
            continue;
        fw_frame other = place.name ? place : *frame;
        place = fw_frame_compare(frame, &other) < 0 ? *frame : other;
        if (!fw_frame_same_function(frame, &other)) {
            place.line = place.column = 0;
            place.by_line = false;
        }
        place.file = g_str_equal(frame->file, other.file) ? place.file : "";
        place.module = g_str_equal(frame->module, other.module) ? place.module : "";
    }
    return place;
}

static void unite(const matcher *m, const fw_frame_id *ids, size_t count)
{
    fw_frame place = find_place(m, ids, count);
    for (size_t i = 0; i < count; i++) {
        fw_frame united = place;
        united.state = m->edit->frames[ids[i]].state;
        united.kind = m->level == SAME_NAME ? place.kind : m->edit->frames[ids[i]].kind;
        fw_edit_replace(m->edit, ids[i], united);
    }
}

/* Namesakes stay apart by as much of their places as lets the sides meet. */
static void match_namesakes(matcher m, fw_frame_id *ids, size_t count)
{
    for (m.level = SAME_POSITION; m.level < SAME_NAME; m.level++) {
        g_qsort_with_data(ids, (int)count, sizeof *ids, compare_likeness, &m);
        if (!seem_moved(&m, ids, count))
            break;
    }
    for (size_t at = 0, alike = 0; m.level > SAME_POSITION && at < count; at += alike) {
        alike = count_alike(&m, ids + at, count - at);
        unite(&m, ids + at, alike);
    }
}

static void match_functions(fw_edit *edit, const uint8_t *presence)
{
    /* Only a frame that seems to have vanished can have moved. */
    g_autoptr(GHashTable) vanished = g_hash_table_new(g_str_hash, g_str_equal);
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        if ((presence[id] & (BEFORE | AFTER)) == BEFORE)
            g_hash_table_add(vanished, (gpointer)edit->frames[id].name);

    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(fw_frame_id));
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        if (edit->frames[id].kind != FW_KIND_THREAD && presence[id] & (BEFORE | AFTER) &&
            g_hash_table_contains(vanished, edit->frames[id].name))
            g_array_append_val(list, id);
    matcher m = {edit, presence, SAME_NAME};
    g_array_sort_with_data(list, compare_likeness, &m);

    fw_frame_id *ids = (fw_frame_id *)list->data;
    for (size_t at = 0, alike = 0; at < list->len; at += alike) {
        alike = count_alike(&m, ids + at, list->len - at);
        if (alike > 1)
            match_namesakes(m, ids + at, alike);
    }
}

void fw_match_sides(fw_edit *edit, const fw_options *options)
{
    g_autofree uint8_t *presence = find_presence(edit);
    if (options->threads != FW_THREADS_ID)
        fw_name_threads(edit);
    if (!options->raw_names)
        fw_stabilize_names(edit);
    adopt_folded_threads(edit, presence, options->threads);
    match_threads(edit, presence, options->threads);
    match_functions(edit, presence);
}
