/* Valgrind's Massif. Each snapshot is the heap at one moment, so only the peak is read. */
#include "read/formats/heap/frame.h"
#include "read/reader/format.h"
#include "read/reader/outline.h"

typedef struct snapshot {
    double number, bytes;
    bool is_peak;
    GString *tree; /* its lines */
} snapshot;

static void keep_better(snapshot *best, snapshot *last)
{
    bool is_better = best->tree->len == 0 || last->is_peak > best->is_peak ||
                     (last->is_peak == best->is_peak && last->bytes > best->bytes);
    if (last->tree->len > 0 && is_better) {
        snapshot other = *best;
        *best = *last;
        *last = other;
    }
    *last = (snapshot){.tree = g_string_truncate(last->tree, 0)};
}

static snapshot find_peak(fw_reader *reader)
{
    snapshot best = {.tree = fw_pool_string(reader->pool)};
    snapshot last = {.tree = fw_pool_string(reader->pool)};
    bool is_in_tree = false;
    for (fw_slice line; fw_lines_next(&reader->lines, &line);) {
        fw_slice text = fw_slice_trim(line);
        if (fw_slice_strip_prefix(&text, "snapshot=")) {
            keep_better(&best, &last);
            fw_slice_to_number(text, &last.number);
            is_in_tree = false;
        } else if (fw_slice_strip_prefix(&text, "mem_heap_B=")) {
            fw_slice_to_number(text, &last.bytes);
        } else if (fw_slice_strip_prefix(&text, "heap_tree=")) {
            last.is_peak = fw_slice_is(text, "peak");
            is_in_tree = true;
        } else if (is_in_tree && fw_slice_starts(text, "n")) {
            g_string_append_c(g_string_append_len(last.tree, line.data, (gssize)line.size), '\n');
        } else if (is_in_tree && text.size > 0 && !fw_slice_starts(text, "#")) {
            fw_log_skip(reader->log, reader->lines.number, line);
        }
    }
    keep_better(&best, &last);
    return best;
}

/* ` n1: 846000 0x109332: shop::load(int) (store.cpp:10)`. The root stands for the allocator. */
static void read_tree(fw_reader *reader, fw_slice tree)
{
    int column = fw_profile_ensure_metric(reader->profile, "peak", FW_UNIT_BYTES, FW_ROLE_WEIGHT);
    fw_outline outline = fw_outline_new(reader);
    double awaited = 1;
    for (fw_slice line; fw_slice_next_line(&tree, &line);) {
        fw_slice text = fw_slice_trim(line);
        double children = 0;
        double bytes = NAN;
        size_t depth = line.size - text.size;
        text = fw_slice_from(text, strlen("n"));
        fw_slice_to_number(fw_slice_take_until(&text, ":"), &children);
        fw_slice_to_number(fw_slice_next_word(&text), &bytes);
        text = fw_slice_trim(text);
        fw_frame_id frame = FW_ROOT_FRAME;
        if (fw_slice_starts(text, "in ") && fw_slice_find(text, "threshold"))
            frame =
                fw_reader_frame(reader, (fw_frame_words){.name = fw_slice_of("[below threshold]")});
        else if (outline.path->len > 0)
            frame = fw_heap_frame(reader, text);
        if (!fw_outline_add(&outline, depth, frame))
            return;
        fw_outline_weigh_total(&outline, column, fw_reader_weight(reader, bytes));
        awaited += children - 1;
    }
    if (awaited > 0 && !reader->lines.source->truncated)
        fw_log_warn(reader->log, 0, "the file looks truncated: the snapshot lacks some callers");
    fw_outline_finish(&outline);
    fw_outline_turn(reader);
}

static void read_massif(fw_reader *reader)
{
    snapshot peak = find_peak(reader);
    fw_log_report_skipped(reader->log, "a call, as in 'n0: 8000 0x109580: main (store.cpp:16)'");
    if (peak.tree->len == 0) {
        fw_log_fail(reader->log, 0,
                    "no snapshot has a tree of calls; record with --detailed-freq=1");
        return;
    }
    read_tree(reader, fw_slice_of_buffer(peak.tree));
    if (peak.is_peak)
        fw_log_note(reader->log, "using the heap at its peak, which is snapshot %.0f", peak.number);
    else
        fw_log_note(reader->log,
                    "no peak was recorded, so using the largest snapshot with calls, %.0f",
                    peak.number);
    reader->profile->caveat =
        peak.is_peak ? "" : "No peak was recorded; the heap may have grown larger.";
}

static fw_recognition probe(fw_head head)
{
    fw_slice start = fw_head_start(head);
    const char *unit = fw_slice_find(start, "\ntime_unit: ");
    return unit && fw_slice_find(fw_slice_between(unit, fw_slice_end(start)), "\nsnapshot=")
               ? FW_YES
               : FW_NO;
}

const fw_format fw_format_massif = {"massif", read_massif, .probe = probe};
