/* Every option, once. The command line, its help, man page and completions come from here. */
#include "options/table.h"

#include "base/limits.h"
#include "layout/view.h"
#include "read/detection/detect.h"
#include "source/link.h"

static bool set_input_format(const fw_assignment *assignment, fw_error **error)
{
    return fw_format_is_name(assignment->value) ? fw_set_text(assignment, error)
                                                : fw_assignment_refuse_choice(assignment, error);
}

static bool set_timeline(const fw_assignment *assignment, fw_error **error)
{
    bool on = false;
    if (!fw_read_flag(assignment, &on, error))
        return false;
    assignment->settings->read.time = on ? FW_IF_EASY : FW_UNUSED;
    assignment->settings->read.keeps_charges = on;
    return true;
}

static bool set_keep_lines(const fw_assignment *assignment, fw_error **error)
{
    bool on = false;
    if (!fw_read_flag(assignment, &on, error))
        return false;
    assignment->settings->read.lines = on ? FW_IF_EASY : FW_UNUSED;
    return true;
}

static bool set_lines(const fw_assignment *assignment, fw_error **error)
{
    bool on = false;
    if (!fw_read_flag(assignment, &on, error))
        return false;
    assignment->settings->select.lines = on ? FW_LINES_APART : FW_LINES_JOINED;
    return true;
}

static bool set_link(const fw_assignment *assignment, fw_error **error)
{
    if (fw_is_link_pattern(assignment->value))
        return fw_set_text(assignment, error);
    return fw_assignment_refuse(
        assignment, "an http or https address with {file} in its path, and perhaps {line}", error);
}

static char **list_views(void)
{
    return g_strsplit(FW_VIEW_CHOICES, "|", -1);
}

static bool set_view(const fw_assignment *assignment, fw_error **error)
{
    const fw_view *view = fw_view_named(assignment->value);
    if (view)
        assignment->settings->graph.view = view;
    return view || fw_assignment_refuse_choice(assignment, error);
}

static bool set_sandwich(const fw_assignment *assignment, fw_error **error)
{
    assignment->settings->graph.view = &fw_view_sandwich;
    return fw_set_text(assignment, error);
}

#define READING .group = "Reading"
#define SELECTION .group = "Selection"
#define PICTURE .group = "Picture", .commands = "draw diff report"
#define WORDS .group = "Picture", .commands = "draw diff report source trend"
#define DOCUMENT .group = "Size and look", .commands = "draw diff report source trend"
#define COMPARING(names) .group = "Comparing", .commands = (names)
#define SOURCE(names) .group = "Source", .commands = (names)
#define REPORT(names) .group = "Report", .commands = (names)

#define VALUE(type, field) FW_OPTION_FIELD(fw_set_##type, field)
#define RANGE(low, high) .min = (low), .max = (high)

static const fw_option table[] = {
    {"input-format", "NAME", "skip detection; a wrong name lists the formats", READING,
     FW_OPTION_FIELD(set_input_format, read.input_format), .list_choices = fw_format_names},
    {"encoding", "NAME", "the input's encoding, if not UTF-8", READING,
     VALUE(encoding, read.encoding)},
    {"unit", "ns|us|ms|s|bytes|count", "what folded, DTrace or bpftrace numbers mean", READING,
     VALUE(choice, read.unit)},
    {"raw-names", NULL, "do not demangle or tidy names", READING, VALUE(flag, read.raw_names)},
    {"addresses", NULL, "pprof: tell code without symbols apart by address", READING,
     VALUE(flag, read.addresses)},
    {"event-details", NULL, "traces: add each event's detail, such as clang's header", READING,
     VALUE(flag, read.event_details)},
    {"classes", NULL, "JFR: add the allocated or locked class as a leaf", READING,
     VALUE(flag, read.classes)},
    {"timeline", NULL, "keep time, for the chart and the strip in HTML", .group = "Reading",
     .commands = "draw report", .set = set_timeline},
    {"keep-lines", NULL, "keep the costs of lines, as HTML and reports do", .group = "Reading",
     .commands = "draw report source convert", .set = set_keep_lines},
    {"source-map", "DIR", "V8: where else to look for scripts and their maps", READING,
     VALUE(folders, read.map_folders)},
    {"lossless", NULL, "keep labels and unlike metrics, for pprof output", .group = "Reading",
     .commands = "convert", VALUE(flag, read.merge.lossless)},
    {"expect-diff", NULL, "folded: two numbers are before and after; no note", READING,
     VALUE(flag, read.expect_diff)},
    {"strict", NULL, "make any warning an error", READING,
     VALUE(flag, read.merge.messages.is_strict)},
    {"jobs", "N", "how many threads may read (one for each core, up to 4)", READING,
     VALUE(integer, read.jobs), RANGE(1, 256)},
    {"max-nodes", "N", "the largest call tree to accept (50 million)", READING,
     VALUE(integer, read.merge.max_nodes), RANGE(1, 2e9)},

    {"metric", "NAME", "which metric to use; a wrong name lists them", SELECTION,
     VALUE(text, read.merge.metric)},
    {"threads", "merge|name|id", "no root frames for threads, or one per name or id", SELECTION,
     VALUE(choice, select.threads)},
    {"from", "TIME", "leave out what is earlier, such as 1.5s or 25%", SELECTION,
     VALUE(instant, read.range.from)},
    {"to", "TIME", "leave out what is later", SELECTION, VALUE(instant, read.range.to)},
    {"label", "KEY=PATTERN", "pprof: keep the samples with such a label", SELECTION,
     VALUE(named_patterns, read.label)},
    {"thread", "PATTERN", "keep these threads, or else stacks with such a frame", SELECTION,
     VALUE(patterns, select.thread)},
    {"focus", "PATTERN", "keep the stacks that have a matching frame", SELECTION,
     VALUE(patterns, select.focus)},
    {"exclude", "PATTERN", "drop the stacks that have a matching frame", SELECTION,
     VALUE(patterns, select.exclude)},
    {"root", "PATTERN", "keep stacks from their outermost matching frame on", SELECTION,
     VALUE(patterns, select.root)},
    {"hide", "PATTERN", "take frames out; their weight goes to the caller", SELECTION,
     VALUE(patterns, select.hide)},
    {"hide-kind", "KIND", "the same for a kind, such as kernel or core", SELECTION,
     VALUE(kinds, select.hide_kinds), .list_choices = fw_kind_names},
    {"no-idle", NULL, "drop the stacks that wait, by a built-in list", SELECTION,
     VALUE(flag, select.no_idle)},
    {"idle", "PATTERN", "the same, by your own patterns instead", SELECTION,
     VALUE(patterns, select.idle)},
    {"fold-recursion", NULL, "fold direct and mutual recursion", SELECTION,
     VALUE(flag, select.fold_recursion)},
    {"rename", "PATTERN=TEXT", "rewrite names; equal results merge", SELECTION,
     VALUE(renames, select.rename)},
    {"split-states", NULL, "keep interpreted, optimized and inlined code apart", SELECTION,
     VALUE(flag, select.split_states)},
    {"lines", NULL, "a row or a frame for each line; =false joins py-spy's", SELECTION,
     .set = set_lines},

    {"function", "PATTERN", "whose lines to show (the hottest five)", SOURCE("source draw"),
     VALUE(patterns, report.source.functions)},
    {"source", "DIR", "where the source files are",
     SOURCE("source draw top tree diff check report"), VALUE(folders, report.source.folders)},
    {"link", "URL", "make locations links; {file} and {line} are filled in",
     SOURCE("source draw top tree diff check report trend"),
     FW_OPTION_FIELD(set_link, report.source.link)},

    {"normalize", NULL, "compare shares of the total, not amounts",
     COMPARING("draw diff check report trend"), VALUE(flag, select.normalize)},
    {"negate", NULL, "the sides come in reverse; widths stay the second's", COMPARING("draw diff"),
     VALUE(flag, select.negate)},
    {"max-increase", "P%", "the growth allowed to the total and each function (10%)",
     COMPARING("check report trend"), VALUE(increase, report.judge.max_increase)},
    {"ignore", "PATTERN", "leave stacks with a match out of the judgement",
     COMPARING("draw diff check report trend"), VALUE(patterns, report.judge.ignore)},
    {"budget", "PATTERN=LIMIT", "the most that matches may take: 5%, 200ms, 12MiB",
     COMPARING("check report"), VALUE(budgets, report.judge.budgets)},

    {"view", FW_VIEW_CHOICES, "the kind of graph (flame)", PICTURE, .set = set_view,
     .list_choices = list_views},
    {"sandwich", "FUNCTION", "the callers and callees of one function", PICTURE,
     FW_OPTION_FIELD(set_sandwich, graph.sandwich)},
    {"inverted", NULL, "hang a flame graph or a chart from the top", PICTURE,
     VALUE(flag, graph.inverted)},
    {"reverse", NULL, "merge stacks from their leaves", PICTURE, VALUE(flag, graph.reverse)},
    {"order", "name|weight", "the order of siblings (name)", PICTURE, VALUE(choice, graph.order)},
    {"fold-chains", NULL, "join callers of equal width into one row", PICTURE,
     VALUE(flag, page.fold_chains)},
    {"highlight", "PATTERN", "colour only the matches, and give their share", PICTURE,
     VALUE(patterns, graph.highlight)},
    {"pins", "N", "how many hot spots to number (5); 0 is none", PICTURE,
     VALUE(integer, graph.pins), RANGE(0, 50)},
    {"annotate", "PATTERN=TEXT", "a note on the widest match", PICTURE, VALUE(notes, graph.notes)},
    {"title", "TEXT", "the heading (the file's name)", WORDS, VALUE(text, page.title)},
    {"subtitle", "TEXT", "a line under the heading", WORDS, VALUE(text, page.subtitle)},
    {"bare", NULL, "no header, legend or footer", WORDS, VALUE(flag, page.bare)},
    {"notes", "TEXT", "text to keep in an SVG comment", PICTURE, VALUE(text, page.notes)},
    {"countname", "TEXT", "the word for what is counted (samples)", PICTURE,
     VALUE(text, select.count_name)},
    {"nametype", "TEXT", "what precedes a name in the hover line", PICTURE,
     VALUE(text, page.name_type)},
    {"factor", "F", "multiply the weights, and show them rounded", PICTURE,
     VALUE(number, graph.factor), RANGE(1e-12, 1e12)},
    {"total", "AMOUNT", "what the whole width stands for: 500, 1.22s, 12MiB", PICTURE,
     VALUE(quantity, graph.total), RANGE(0, 1e15)},
    {"minwidth", "PX|P%", "leave out narrower frames (0.5)", PICTURE,
     VALUE(min_width, page.min_width)},
    {"no-script", NULL, "SVG or HTML without zoom and search", PICTURE,
     VALUE(flag, page.no_script)},
    {"detail", "N|all", "frames to keep for zooming (SVG 20,000; HTML 1.2M)", PICTURE,
     VALUE(amount, page.detail), RANGE(0, 2e9)},
    {"static", NULL, "SVG for print: text as outlines, no tooltips", WORDS,
     VALUE(flag, page.static_svg)},

    {"preset", "readme|slide|column|page", "lay out for the place where it will be read", DOCUMENT,
     VALUE(choice, page.preset)},
    {"size", "WxH", "exactly this size, folding callers to fit", DOCUMENT, VALUE(size, page.size),
     RANGE(50, 100000)},
    {"width", "PX", "the picture's width (1200)", DOCUMENT, VALUE(number, page.width),
     RANGE(100, 100000)},
    {"height", "PX", "the height of one row (18)", DOCUMENT, VALUE(number, page.row_height),
     RANGE(2, 500)},
    {"scale", "N", "PNG pixels to a picture pixel (2; 1 with a size)", DOCUMENT,
     VALUE(number, page.scale), RANGE(0.1, 16)},
    {"fontsize", "PX", "the size of labels (12)", DOCUMENT, VALUE(number, page.font_size),
     RANGE(4, 200)},
    {"fonttype", "FAMILY", "an installed font, in place of the bundled one", DOCUMENT,
     VALUE(text, page.font_family)},
    {"theme", "auto|light|dark", "auto: SVG follows its reader, the rest is light", DOCUMENT,
     VALUE(choice, page.theme)},
    {"background", "COLOUR", "#rrggbb, or transparent", DOCUMENT, VALUE(paint, page.background)},
    {"uicolor", "COLOUR", "the colour of the heading", DOCUMENT, VALUE(paint, page.title_ink)},
    {"search-color", "COLOUR", "the fill of matches, in place of their own", DOCUMENT,
     VALUE(paint, page.match_fill)},
    {"stroke-color", "COLOUR", "an outline for every frame (none)", DOCUMENT,
     VALUE(paint, page.outline)},

    {"max-depth", "N", "the rows before a cut (500 in a picture)", .group = "Depth",
     .commands = "draw diff report tree", VALUE(integer, page.max_depth),
     RANGE(1, FW_MAX_STACK_DEPTH + 1)},

    {"top", "N", "functions to list; 0 is all, as in JSON and CSV",
     REPORT("top summary diff check report source"), VALUE(amount, report.top), RANGE(0, 2e9)},
    {"sort", "self|total|calls|average|name", "the order of rows (self); average is self per call",
     REPORT("top"), VALUE(choice, report.sort)},
    {"kind", "KIND", "list only functions of this kind", REPORT("top"), VALUE(kinds, report.kinds),
     .list_choices = fw_kind_names},
    {"all-metrics", NULL, "a self and a total column for each metric", REPORT("top"),
     VALUE(flag, report.all_metrics)},
    {"min-share", "P%", "ignore what is lighter (tree 0%; a check 1%)",
     REPORT("tree check report trend"), VALUE(percent, report.min_share)},
    {"calls", NULL, "every call in order of time, with its start", REPORT("tree"),
     VALUE(flag, report.calls)},
    {"no-join", NULL, "with --calls, do not join repeats as name (3x)", REPORT("tree"),
     VALUE(flag, report.no_join)},
    {"bucket", "NAME=PATTERN", "add up the running stacks that match", REPORT("summary"),
     VALUE(named_patterns, report.buckets)},
    {"columns", "N", "the width that text must fit; 0 is any",
     REPORT("top tree summary info diff check source trend"), VALUE(integer, report.columns),
     RANGE(0, 100000)},
};

const fw_option_table fw_own_options = {table, G_N_ELEMENTS(table)};
