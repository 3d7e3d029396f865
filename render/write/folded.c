/* Folded stacks, in the order of `LC_ALL=C sort`. */
#include "model/walk.h"
#include "read/formats/folded/line.h"
#include "read/formats/folded/survey.h"
#include "transform/edit.h"
#include "write/writer.h"

/* A whole line, or all the lines below a node, less the callers that they share with others. */
typedef struct piece {
    char *text;      /* "parse 12", or "parse;" */
    fw_node_id node; /* FW_ROOT for a line */
    size_t start;    /* the size of the callers' text */
} piece;

typedef struct folding {
    const fw_profile *profile;
    int after, before;
    const fw_link *links;
    const char *ending; /* of each stack: "worker 2; 30" is neither two counts nor a heading */
} folding;

static const char *suffix_of(const fw_frame *frame, bool split_states)
{
    static const char *const states[FW_STATE_COUNT] = {
        [FW_STATE_NONE] = "",         [FW_STATE_INTERPRETED] = "_[0]",
        [FW_STATE_BASELINE] = "_[1]", [FW_STATE_OPTIMIZED] = "_[j]",
        [FW_STATE_INLINED] = "_[i]",
    };
    if (frame->kind == FW_KIND_KERNEL || frame->kind == FW_KIND_WAKER)
        return frame->kind == FW_KIND_KERNEL ? "_[k]" : "_[w]";
    if (frame->kind == FW_KIND_CLASS)
        return "_[i]";
    return states[split_states ? frame->state : FW_STATE_NONE];
}

static char *spell(const fw_frame *frame, bool split_states)
{
    g_autofree char *name = g_strstrip(g_strdelimit(g_strdup(frame->name), "\r\n", ' '));
    if (fw_folded_frame_size(fw_slice_of(name)) < strlen(name) || !strstr(name, "; "))
        g_strdelimit(name, ";", ':');
    return g_strconcat(*name ? name : "[unnamed]", suffix_of(frame, split_states), NULL);
}

/* Frames that are spelled alike become one. NULL if the profile needs no change. */
static fw_profile *reduce_to_text(const fw_selection *selection)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_edit edit = fw_edit_start(pool, selection->profile, selection->column);
    for (fw_frame_id id = 1; id < edit.frame_count; id++) {
        g_autofree char *text = spell(&edit.frames[id], selection->settings.split_states);
        fw_frame plain = {g_string_chunk_insert(edit.texts, text),
                          "",
                          "",
                          .thread = "",
                          .sampled_file = "",
                          .minified = ""};
        fw_edit_replace(&edit, id, plain);
    }
    return fw_edit_apply(&edit);
}

static const char *name_of(const folding *f, fw_node_id node)
{
    return fw_profile_frame(f->profile, f->profile->tree.nodes[node].frame)->name;
}

/* NULL if the node has no weight of its own. */
static char *line_of(const folding *f, fw_node_id node, const char *name)
{
    const fw_tree *tree = &f->profile->tree;
    double after = tree->self[f->after][node];
    double before = f->before != FW_NO_METRIC ? tree->self[f->before][node] : 0;
    if (after == 0 && before == 0)
        return NULL;
    g_autofree char *last = fw_format_exactly(after);
    g_autofree char *first = f->before != FW_NO_METRIC ? fw_format_exactly(before) : NULL;
    return g_strconcat(name, f->ending, " ", first ? first : "", first ? " " : "", last, NULL);
}

static void push(GArray *pending, piece item)
{
    /* A line that starts with a blank is no comment. */
    if (item.start == 0 && fw_folded_is_comment(fw_slice_of(item.text))) {
        g_autofree char *text = item.text;
        item.text = g_strconcat(" ", text, NULL);
    }
    g_array_append_val(pending, item);
}

static int last_first(const void *a, const void *b)
{
    return strcmp(((const piece *)b)->text, ((const piece *)a)->text);
}

static void push_callees(const folding *f, GArray *pending, fw_node_id parent, size_t start)
{
    unsigned first = pending->len;
    const char *caller = parent != FW_ROOT ? name_of(f, parent) : NULL;
    for (fw_node_id node = f->links[parent].first_child; node; node = f->links[node].next_sibling) {
        const char *name = name_of(f, node);
        g_autofree char *spaced =
            fw_folded_needs_blank(caller, name) ? g_strconcat(" ", name, NULL) : NULL;
        name = spaced ? spaced : name;
        char *line = line_of(f, node, name);
        if (line)
            push(pending, (piece){line, FW_ROOT, start});
        if (f->links[node].first_child)
            push(pending, (piece){g_strconcat(name, ";", NULL), node, start});
    }
    if (pending->len > first)
        qsort(&g_array_index(pending, piece, first), pending->len - first, sizeof(piece),
              last_first);
}

static void write_lines(const folding *f, fw_sink *sink)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(piece));
    g_autoptr(GString) line = g_string_new(NULL);
    push_callees(f, pending, FW_ROOT, 0);
    while (pending->len > 0) {
        piece next = g_array_index(pending, piece, pending->len - 1);
        g_autofree char *text = next.text;
        g_array_set_size(pending, pending->len - 1);
        if (sink->error)
            continue;
        g_string_append(g_string_truncate(line, next.start), text);
        if (next.node != FW_ROOT) {
            push_callees(f, pending, next.node, line->len);
            continue;
        }
        g_string_append_c(line, '\n');
        fw_sink_write(sink, line->str, line->len);
    }
}

static bool keep_start(void *start, const void *data, size_t size)
{
    g_string_append_len(start, data, (gssize)size);
    return false;
}

/* Whether the reader, which decides from the first lines, would take them for what they are. */
static bool reads_back(const folding *f)
{
    g_autoptr(GString) start = g_string_new(NULL);
    fw_sink sink = fw_sink_open(keep_start, start);
    write_lines(f, &sink);
    bool is_all = !sink.error;
    fw_sink_finish(&sink, NULL);

    fw_folded_survey survey = fw_folded_survey_of((fw_head){fw_slice_of_buffer(start), is_all});
    return survey.verdict != FW_NO && survey.banner == 0 && survey.doubtful == 0 &&
           (!survey.columns.look_two || f->before != FW_NO_METRIC);
}

bool fw_write_folded(const fw_selection *selection, fw_sink *sink, G_GNUC_UNUSED fw_error **error)
{
    g_autoptr(fw_profile) reduced = reduce_to_text(selection);
    const fw_profile *profile = reduced ? reduced : selection->profile;
    g_autofree fw_link *links = fw_tree_links(&profile->tree);
    folding f = {
        .profile = profile,
        .after = selection->column,
        .before = selection->before,
        .links = links,
        .ending = "",
    };
    if (!reads_back(&f))
        f.ending = ";";
    write_lines(&f, sink);
    return true;
}
