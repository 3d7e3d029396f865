/*
 * Namesakes are grouped by less and less of their places. A group that has both sides is one
 * function, and is set aside; only the others go on to the next, looser round.
 */
#include "transform/places.h"

typedef enum path_part {
    WHOLE_PATH, /* and the module */
    FOLDER_AND_FILE,
    FILE_STEM, /* "app" for "dist/app.3f9a1c.js" */
    NO_PATH,
} path_part;

/* What must be equal besides the name. Lines and columns count only where the name needs them. */
typedef struct likeness {
    path_part path;
    bool line, column, realm;
} likeness;

static const likeness rounds[] = {
    {WHOLE_PATH, .line = true, .column = true, .realm = true},
    {FOLDER_AND_FILE, .line = true, .column = true, .realm = true},
    {FILE_STEM, .line = true, .column = true, .realm = true},
    {WHOLE_PATH, .column = true, .realm = true},
    {FILE_STEM, .column = true, .realm = true},
    {WHOLE_PATH, .realm = true},
    {FOLDER_AND_FILE, .realm = true},
    {FILE_STEM, .realm = true},
    {NO_PATH, .realm = true},
    {NO_PATH, .realm = false},
};

typedef struct matcher {
    fw_edit *edit;
    const uint8_t *presence;
    likeness wanted;
} matcher;

static fw_slice part_of(const char *path, path_part part)
{
    const char *end = path + strlen(path);
    const char *start = end;
    for (int slashes = 0; start > path; start--)
        if (strchr("/\\", start[-1]) && ++slashes == (part == FOLDER_AND_FILE ? 2 : 1))
            break;
    if (part == FILE_STEM)
        return fw_slice_between(start, start + strcspn(start, ".-"));
    return fw_slice_between(part == WHOLE_PATH ? path : part == NO_PATH ? end : start, end);
}

static int compare_slices(fw_slice a, fw_slice b)
{
    return a.size != b.size ? (a.size > b.size) - (a.size < b.size)
                            : memcmp(a.data, b.data, a.size);
}

static int compare_likeness(gconstpointer left, gconstpointer right, gpointer closure)
{
    const matcher *m = closure;
    const fw_frame *a = &m->edit->frames[*(const fw_frame_id *)left];
    const fw_frame *b = &m->edit->frames[*(const fw_frame_id *)right];
    int order = strcmp(a->name, b->name);
    if (order == 0 && m->wanted.realm)
        order = (a->kind == FW_KIND_KERNEL) - (b->kind == FW_KIND_KERNEL);
    if (order == 0)
        order = compare_slices(part_of(a->file, m->wanted.path), part_of(b->file, m->wanted.path));
    if (order == 0 && (m->wanted.path == WHOLE_PATH || (m->wanted.path != NO_PATH && !*a->file)))
        order = strcmp(a->module, b->module);
    if (order == 0 && m->wanted.line)
        order = (a->by_line ? a->line : 0) - (b->by_line ? b->line : 0);
    if (order == 0 && m->wanted.column)
        order = (a->by_line ? a->column : 0) - (b->by_line ? b->column : 0);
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

/* The after side says where the function is, as far as its own frames agree. */
static fw_frame find_place(const matcher *m, const fw_frame_id *ids, size_t count)
{
    fw_frame place = {0};
    fw_frame shared = m->edit->frames[*ids];
    for (size_t i = 0; i < count; i++) {
        const fw_frame *frame = &m->edit->frames[ids[i]];
        if (!(m->presence[ids[i]] & FW_IN_AFTER))
            continue;
        shared = place.name ? shared : *frame;
        place = !place.name || fw_frame_compare(frame, &place) < 0 ? *frame : place;
        fw_frame_keep_shared(&shared, frame);
    }
    shared.line = shared.line ? place.line : 0;
    shared.column = shared.column ? place.column : 0;
    shared.kind = place.kind;
    return shared;
}

static void unite(const matcher *m, const fw_frame_id *ids, size_t count)
{
    fw_frame place = find_place(m, ids, count);
    for (size_t i = 0; i < count; i++) {
        const fw_frame *own = &m->edit->frames[ids[i]];
        fw_frame united = place;
        /* A function that has moved in its file takes its lines along. */
        bool has_moved =
            own->sampled_line > 0 && own->line > 0 && place.line > 0 && !*own->sampled_file;
        united.sampled_line =
            has_moved ? (int)CLAMP((int64_t)own->sampled_line + place.line - own->line, 0, G_MAXINT)
                      : own->sampled_line;
        united.sampled_file =
            *place.file || own->sampled_line == 0 ? own->sampled_file : fw_frame_sampled_file(own);
        united.state = own->state;
        united.kind = m->wanted.realm ? own->kind : place.kind;
        fw_edit_replace(m->edit, ids[i], united);
    }
}

/* Such as "(anonymous)" or "<module>". */
static bool is_known_by_place(const fw_frame *frame)
{
    return *frame->file && (frame->name[0] == '(' || frame->name[0] == '<');
}

/* What a frame does not say is no likeness: it waits, and joins the namesakes that are left. */
static bool can_tell(const fw_frame *frame, likeness wanted)
{
    return (frame->by_line || !wanted.column) &&
           (*frame->file || *frame->module || wanted.path == NO_PATH);
}

/* Whether frames that are alike in this round are one function, and have both sides. */
static bool is_match(const matcher *m, const fw_frame_id *ids, size_t count)
{
    uint8_t sides = 0;
    bool are_nameless = true;
    for (size_t i = 0; i < count; i++) {
        if (!can_tell(&m->edit->frames[ids[i]], m->wanted))
            return false;
        sides |= m->presence[ids[i]] & FW_IN_BOTH;
        are_nameless &= is_known_by_place(&m->edit->frames[ids[i]]);
    }
    /* Anonymous functions of other files have nothing in common. */
    return sides == FW_IN_BOTH && !(are_nameless && m->wanted.path == NO_PATH);
}

/* Takes the frames that it unites out of `unmatched`. */
static void match_round(matcher *m, GArray *unmatched)
{
    g_array_sort_with_data(unmatched, compare_likeness, m);
    fw_frame_id *ids = (fw_frame_id *)unmatched->data;
    size_t count = unmatched->len;
    size_t left = 0;
    for (size_t at = 0, alike = 0; at < count; at += alike) {
        alike = count_alike(m, ids + at, count - at);
        if (is_match(m, ids + at, alike)) {
            unite(m, ids + at, alike);
        } else {
            memmove(ids + left, ids + at, alike * sizeof *ids);
            left += alike;
        }
    }
    g_array_set_size(unmatched, (guint)left);
}

void fw_match_places(fw_edit *edit, const uint8_t *presence)
{
    /* Only a name with a frame on one side alone can have moved. */
    g_autoptr(GHashTable) lone = g_hash_table_new(g_str_hash, g_str_equal);
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        if ((presence[id] & FW_IN_BOTH) != FW_IN_BOTH)
            fw_flags_add(lone, edit->frames[id].name, presence[id] & FW_IN_BOTH);

    g_autoptr(GArray) unmatched = g_array_new(FALSE, FALSE, sizeof(fw_frame_id));
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        if (edit->frames[id].kind != FW_KIND_THREAD && presence[id] & FW_IN_BOTH &&
            fw_flags_of(lone, edit->frames[id].name) != 0)
            g_array_append_val(unmatched, id);

    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++)
        match_round(&(matcher){edit, presence, rounds[i]}, unmatched);
}
