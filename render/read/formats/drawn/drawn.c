/* Finished flame graphs, read back. No script of theirs is run. */
#include "read/formats/drawn/drawn.h"

#include "read/reader/format.h"
#include "read/syntax/xml.h"

#define CANVAS "<canvas id='canvas'"

/* A picture may not say that it is reversed. But then most stacks end where a thread begins. */
static bool looks_reversed(const fw_profile *profile)
{
    static const char *const starts[] = {"java/lang/Thread.run",
                                         "java.lang.Thread.run",
                                         "start_thread",
                                         "thread_native_entry",
                                         "_start",
                                         "__libc_start_main",
                                         "__libc_start_call_main",
                                         "clone3",
                                         "__clone3",
                                         "runtime.goexit",
                                         NULL};
    const fw_tree *tree = &profile->tree;
    g_autofree uint32_t *depths = fw_tree_depths(tree);
    double weight = 0;
    for (fw_node_id id = 1; id < tree->count; id++) {
        fw_slice name = fw_slice_of(fw_profile_frame(profile, tree->nodes[id].frame)->name);
        weight += depths[id] > 2 && fw_slice_any(name, fw_slice_is, starts) ? tree->self[0][id] : 0;
    }
    return weight > fw_tree_total(tree, 0) / 4;
}

static void read_drawn(fw_reader *reader)
{
    fw_outline outline = fw_outline_new(reader);
    bool is_reversed = fw_reader_is_at_json(reader) ? fw_drawn_read_d3(&outline)
                       : fw_slice_find(fw_source_buffered(reader->lines.source), CANVAS)
                           ? fw_drawn_read_canvas(&outline)
                           : fw_drawn_read_svg(&outline);
    if (reader->log->error || reader->profile->tree.columns == 0)
        return;
    fw_outline_finish(&outline);
    if (!is_reversed && (is_reversed = looks_reversed(reader->profile)))
        fw_log_note(reader->log,
                    "the graph has its outermost calls at the tips, so its stacks are turned back");
    if (is_reversed)
        fw_outline_turn(reader);
}

static fw_recognition probe(fw_head head)
{
    fw_slice start = fw_head_start(head);
    bool is_markup = fw_slice_find(start, "\n" CANVAS) || fw_xml_find_root(start, "svg");
    return is_markup && !memchr(start.data, '\0', start.size) ? FW_YES : FW_NO;
}

static const char *const marks[] = {"name value children", "children[].name children[].value",
                                    "n v c", NULL};

const fw_format fw_format_drawn = {"drawn", read_drawn, probe, marks, true};
