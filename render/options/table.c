/* Every option, once. The command line, its help, man page and completions come from here. */
#include "options/table.h"

#include "base/limits.h"
#include "read/format.h"

static bool set_input_format(const fw_setting *setting, fw_error **error)
{
    return fw_format_is_name(setting->value) ? fw_set_text(setting, error)
                                             : fw_setting_refuse_choice(setting, error);
}

#define READING .group = "Reading"
#define SELECTION .group = "Selection"
#define PICTURE .group = "Picture", .commands = "draw diff report"
#define DOCUMENT .group = "Size and look", .commands = "draw diff report"
#define COMPARING(names) .group = "Comparing", .commands = (names)
#define REPORT(names) .group = "Report", .commands = (names)

#define VALUE(type, field) FW_OPTION_FIELD(fw_set_##type, field)
#define RANGE(low, high) .min = (low), .max = (high)

static const fw_option table[] = {
    {"input-format", "NAME", "skip detection; a wrong name lists the formats", READING,
     FW_OPTION_FIELD(set_input_format, input_format), .list_choices = fw_format_names},
    {"encoding", "NAME", "the input's encoding, if not UTF-8", READING, VALUE(encoding, encoding)},
    {"unit", "ns|us|ms|s|bytes|count", "what folded, DTrace or bpftrace numbers mean", READING,
     VALUE(choice, unit)},
    {"raw-names", NULL, "do not demangle or tidy names", READING, VALUE(flag, raw_names)},
    {"addresses", NULL, "pprof: tell code without symbols apart by address", READING,
     VALUE(flag, addresses)},
    {"event-details", NULL, "traces: add each event's detail, such as clang's header", READING,
     VALUE(flag, event_details)},
    {"classes", NULL, "JFR: add the allocated or locked class as a leaf", READING,
     VALUE(flag, classes)},
    {"timeline", NULL, "keep the order of time, for the chart in HTML", .group = "Reading",
     .commands = "draw report", VALUE(flag, timeline)},
    {"lossless", NULL, "keep labels and unlike metrics, for pprof output", .group = "Reading",
     .commands = "convert", VALUE(flag, lossless)},
    {"expect-diff", NULL, "folded: two numbers are before and after; no note", READING,
     VALUE(flag, expect_diff)},
    {"strict", NULL, "make any warning an error", READING, VALUE(flag, strict)},
    {"max-nodes", "N", "the largest call tree to accept (50 million)", READING,
     VALUE(integer, max_nodes), RANGE(1, 2e9)},

    {"metric", "NAME", "which metric to use; a wrong name lists them", SELECTION,
     VALUE(text, metric)},
    {"threads", "merge|name|id", "no root frames for threads, or one per name or id", SELECTION,
     VALUE(choice, threads)},
    {"from", "TIME", "leave out what is earlier, such as 1.5s or 25%", SELECTION,
     VALUE(instant, from)},
    {"to", "TIME", "leave out what is later", SELECTION, VALUE(instant, to)},
    {"label", "KEY=PATTERN", "pprof: keep the samples with such a label", SELECTION,
     VALUE(named_patterns, label)},
    {"thread", "PATTERN", "keep these threads, or else stacks with such a frame", SELECTION,
     VALUE(patterns, thread)},
    {"focus", "PATTERN", "keep the stacks that have a matching frame", SELECTION,
     VALUE(patterns, focus)},
    {"exclude", "PATTERN", "drop the stacks that have a matching frame", SELECTION,
     VALUE(patterns, exclude)},
    {"root", "PATTERN", "keep stacks from their outermost matching frame on", SELECTION,
     VALUE(patterns, root)},
    {"hide", "PATTERN", "take frames out; their weight goes to the caller", SELECTION,
     VALUE(patterns, hide)},
    {"hide-kind", "KIND", "the same for a kind, such as kernel or core", SELECTION,
     VALUE(kinds, hide_kinds), .list_choices = fw_kind_names},
    {"no-idle", NULL, "drop the stacks that wait, by a built-in list", SELECTION,
     VALUE(flag, no_idle)},
    {"idle", "PATTERN", "the same, by your own patterns instead", SELECTION, VALUE(patterns, idle)},
    {"fold-recursion", NULL, "fold direct and mutual recursion", SELECTION,
     VALUE(flag, fold_recursion)},
    {"rename", "PATTERN=TEXT", "rewrite names; equal results merge", SELECTION,
     VALUE(renames, rename)},
    {"split-states", NULL, "keep interpreted, optimized and inlined code apart", SELECTION,
     VALUE(flag, split_states)},

    {"normalize", NULL, "compare shares of the total, not amounts",
     COMPARING("draw diff check report"), VALUE(flag, normalize)},
    {"negate", NULL, "the sides come in reverse; widths stay the second's", COMPARING("draw diff"),
     VALUE(flag, negate)},
    {"max-increase", "P%", "the growth allowed to the total and each function (10%)",
     COMPARING("check report"), VALUE(increase, max_increase)},
    {"budget", "PATTERN=LIMIT", "the most that matches may take: 5%, 200ms, 12MiB",
     COMPARING("check report"), VALUE(budgets, budgets)},

    {"view", "flame|icicle|sandwich|chart", "the kind of graph (flame)", PICTURE,
     VALUE(choice, view)},
    {"sandwich", "FUNCTION", "the callers and callees of one function", PICTURE,
     VALUE(sandwich, sandwich)},
    {"inverted", NULL, "hang a flame graph or a chart from the top", PICTURE,
     VALUE(flag, inverted)},
    {"reverse", NULL, "merge stacks from their leaves", PICTURE, VALUE(flag, reverse)},
    {"order", "name|weight", "the order of siblings (name)", PICTURE, VALUE(choice, order)},
    {"fold-chains", NULL, "join callers of equal width into one row", PICTURE,
     VALUE(flag, fold_chains)},
    {"highlight", "PATTERN", "colour only the matches, and give their share", PICTURE,
     VALUE(patterns, highlight)},
    {"title", "TEXT", "the heading (the file's name)", PICTURE, VALUE(text, title)},
    {"subtitle", "TEXT", "a line under the heading", PICTURE, VALUE(text, subtitle)},
    {"bare", NULL, "no header, legend or footer", PICTURE, VALUE(flag, bare)},
    {"notes", "TEXT", "text to keep in an SVG comment", PICTURE, VALUE(text, notes)},
    {"countname", "TEXT", "the word for what is counted (samples)", PICTURE,
     VALUE(text, count_name)},
    {"nametype", "TEXT", "what precedes a name in the hover line", PICTURE, VALUE(text, name_type)},
    {"factor", "F", "multiply the weights, and show them rounded", PICTURE, VALUE(number, factor),
     RANGE(1e-12, 1e12)},
    {"total", "N", "the weight that the whole width stands for", PICTURE, VALUE(number, total),
     RANGE(0, 1e15)},
    {"minwidth", "PX|P%", "leave out narrower frames (0.5)", PICTURE, VALUE(min_width, min_width)},
    {"no-script", NULL, "SVG or HTML without zoom and search", PICTURE, VALUE(flag, no_script)},
    {"detail", "N|all", "frames to keep for zooming (SVG 20,000; HTML 1.2M)", PICTURE,
     VALUE(amount, detail), RANGE(0, 2e9)},
    {"static", NULL, "SVG for print: text as outlines, no tooltips", PICTURE,
     VALUE(flag, static_svg)},

    {"preset", "readme|slide|column|page", "lay out for the place where it will be read", DOCUMENT,
     VALUE(choice, preset)},
    {"size", "WxH", "exactly this size, folding and cutting to fit", DOCUMENT, VALUE(size, size),
     RANGE(50, 100000)},
    {"width", "PX", "the picture's width (1200)", DOCUMENT, VALUE(number, width),
     RANGE(100, 100000)},
    {"height", "PX", "the height of one row (18)", DOCUMENT, VALUE(number, row_height),
     RANGE(2, 500)},
    {"scale", "N", "PNG pixels to a picture pixel (2; 1 with a size)", DOCUMENT,
     VALUE(number, scale), RANGE(0.1, 16)},
    {"fontsize", "PX", "the size of labels (12)", DOCUMENT, VALUE(number, font_size),
     RANGE(4, 200)},
    {"fonttype", "FAMILY", "an installed font, in place of the bundled one", DOCUMENT,
     VALUE(text, font_family)},
    {"theme", "auto|light|dark", "auto: SVG follows its reader, the rest is light", DOCUMENT,
     VALUE(choice, theme)},
    {"background", "COLOUR", "#rrggbb, or transparent", DOCUMENT, VALUE(paint, background)},
    {"uicolor", "COLOUR", "the colour of the heading", DOCUMENT, VALUE(paint, title_ink)},
    {"search-color", "COLOUR", "the fill of matches, in place of their own", DOCUMENT,
     VALUE(paint, match_fill)},
    {"stroke-color", "COLOUR", "an outline for every frame (none)", DOCUMENT,
     VALUE(paint, outline)},

    {"max-depth", "N", "the rows before a cut (500 in a picture)", .group = "Depth",
     .commands = "draw diff report tree", VALUE(integer, max_depth),
     RANGE(1, FW_MAX_STACK_DEPTH + 1)},

    {"top", "N", "functions to list; 0 is all, as in JSON and CSV",
     REPORT("top summary diff check report"), VALUE(amount, top), RANGE(0, 2e9)},
    {"sort", "self|total|calls|average|name", "the order of rows (self); average is self per call",
     REPORT("top"), VALUE(choice, sort)},
    {"kind", "KIND", "list only functions of this kind", REPORT("top"), VALUE(kinds, kinds),
     .list_choices = fw_kind_names},
    {"all-metrics", NULL, "a self and a total column for each metric", REPORT("top"),
     VALUE(flag, all_metrics)},
    {"min-share", "P%", "ignore what is lighter (tree 0%; a check 1%)", REPORT("tree check report"),
     VALUE(percent, min_share)},
    {"calls", NULL, "every call in order of time, with its start", REPORT("tree"),
     VALUE(flag, calls)},
    {"no-join", NULL, "with --calls, do not join repeats as name (3x)", REPORT("tree"),
     VALUE(flag, no_join)},
    {"bucket", "NAME=PATTERN", "add up the running stacks that match", REPORT("summary"),
     VALUE(named_patterns, buckets)},
    {"columns", "N", "the width that text must fit; 0 is any",
     REPORT("top tree summary info diff check"), VALUE(integer, columns), RANGE(0, 100000)},
};

const fw_option_table fw_own_options = {table, G_N_ELEMENTS(table)};
