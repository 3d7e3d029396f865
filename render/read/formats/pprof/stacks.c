#include "read/formats/pprof/stacks.h"

#include "base/error.h"
#include "model/names/symbol.h"
#include "read/syntax/cache.h"

struct fw_pprof_stacks {
    const fw_pprof_tables *tables;
    fw_pattern *drop, *keep; /* may be NULL */
    fw_cache *starts;        /* from a location's id to its position in `runs` */
    GArray *runs;            /* uint32_t: for each location a count, then that many frames */
};

/* Marks, among a location's frames, one that `drop_frames` names. */
#define DROPPABLE ((uint32_t)1 << 31)

static fw_pattern *whole_name_pattern(const fw_pprof_tables *tables, int64_t index)
{
    g_autofree char *text = fw_pprof_text(tables, index);
    g_autofree char *anchored = g_strconcat("^(?:", text, ")$", NULL);
    fw_pattern *pattern = *text ? fw_pattern_new("", anchored, NULL) : NULL;
    if (*text && !pattern)
        fw_log_warn(tables->reader->log, 0,
                    "the file's pattern of frames to drop or keep is invalid, and is ignored");
    return fw_pool_keep(tables->reader->pool, pattern, (GDestroyNotify)fw_pattern_free);
}

fw_pprof_stacks *fw_pprof_stacks_new(const fw_pprof_tables *tables)
{
    fw_pprof_stacks *stacks =
        FW_POOL_NEW(tables->reader->pool, fw_pprof_stacks, .tables = tables,
                    .drop = whole_name_pattern(tables, tables->drop_frames),
                    .keep = whole_name_pattern(tables, tables->keep_frames),
                    .starts = fw_cache_new(tables->reader->pool),
                    .runs = fw_pool_array(tables->reader->pool, sizeof(uint32_t)));
    g_array_set_size(stacks->runs, 1); /* a cache cannot hold position 0 */
    return stacks;
}

static bool is_droppable(fw_pprof_stacks *stacks, const char *name)
{
    if (!stacks->drop)
        return false;
    g_autofree char *bare = fw_symbol_name(name);
    g_autoptr(fw_error) failure = NULL;
    bool dropped = fw_pattern_matches(stacks->drop, bare, &failure) &&
                   !(stacks->keep && fw_pattern_matches(stacks->keep, bare, &failure));
    if (failure)
        fw_pprof_fail(stacks->tables, "the pattern of frames to drop backtracks without end");
    return dropped;
}

static int position(int64_t number)
{
    return (int)CLAMP(number, 0, G_MAXINT);
}

static void apply_traits(const fw_pprof_tables *tables, const FwPb__Traits *traits, fw_frame *frame)
{
    frame->kind = fw_kind_named(fw_pprof_string(tables, traits->kind));
    frame->state = fw_state_named(fw_pprof_string(tables, traits->state));
    frame->by_line = traits->by_line;
}

/* Named as pprof names it. `frame` has what the location tells. */
static fw_frame_id add_unknown(fw_reader *reader, uint64_t address, fw_frame frame)
{
    g_autoptr(GString) name = g_string_new("<unknown>");
    if (*frame.module)
        g_string_printf(name, "[%s]", frame.module);
    if (reader->settings->addresses && address != 0)
        g_string_append_printf(name, " 0x%" G_GINT64_MODIFIER "x", address);
    frame.name = name->str;
    return fw_frames_add(&reader->profile->frames, frame);
}

/* `frame` has what the location tells. */
static fw_frame_id add_function(fw_pprof_stacks *stacks, const FwPb__Line *line, fw_frame frame)
{
    const fw_pprof_tables *tables = stacks->tables;
    const FwPb__Function *function = fw_pprof_find(tables, tables->functions, line->function_id);
    if (!function)
        return add_unknown(tables->reader, 0, (fw_frame){.module = ""});

    const FwPb__Traits *traits = function->traits;
    fw_slice raw = fw_pprof_string(tables, function->name);
    raw = raw.size > 0 ? raw : fw_pprof_string(tables, function->system_name);
    if (raw.size == 0 && !(fw_pprof_has_string(tables, function->name) &&
                           fw_pprof_has_string(tables, function->system_name)))
        return add_unknown(tables->reader, 0, (fw_frame){.module = ""});

    tables->reader->profile->pprof.has_system_names |=
        function->system_name && (!function->name || function->name == function->system_name);
    g_autofree char *name = fw_reader_name(tables->reader, raw);
    g_autofree char *file = fw_pprof_text(tables, function->filename);
    g_autofree char *thread = traits ? fw_pprof_text(tables, traits->thread) : NULL;
    frame.name = *name ? name : "(anonymous)";
    frame.thread = thread;
    frame.line = position(function->start_line);
    frame.by_line = g_str_equal(frame.name, "(anonymous)");
    if (traits) {
        apply_traits(tables, traits, &frame);
        frame.column = position(line->column);
    }
    g_autofree char *own_file = traits ? fw_pprof_text(tables, traits->own_file) : NULL;
    frame.file = traits && traits->is_elsewhere ? own_file : file;
    if (frame.line == 0 && frame.by_line) /* it has only its line to be known by */
        frame.line = position(line->line);
    if (fw_reader_keeps_lines(tables->reader) && (!traits || traits->is_sampled)) {
        frame.sampled_line = position(line->line);
        frame.sampled_file = file;
    }
    return fw_frames_add(&tables->reader->profile->frames, frame) |
           (is_droppable(stacks, name) ? DROPPABLE : 0);
}

static char *module_of(const fw_pprof_tables *tables, const FwPb__Location *location)
{
    const FwPb__Mapping *mapping =
        location->mapping_id ? fw_pprof_find(tables, tables->mappings, location->mapping_id) : NULL;
    fw_slice path = fw_pprof_string(tables, mapping ? mapping->filename : 0);
    char *module = fw_reader_text(tables->reader, fw_slice_file_name(path));

    /* pprof tells code without symbols apart by the whole path. */
    if (*module && location->n_line == 0 && tables->reader->settings->merge.lossless) {
        g_autofree char *whole = fw_reader_text(tables->reader, path);
        fw_pprof_header_add_path(&tables->reader->profile->pprof, module, whole);
    }
    return module;
}

/* Appends the location's frames to `runs`, outermost first. */
static void resolve(fw_pprof_stacks *stacks, const FwPb__Location *location)
{
    g_autofree char *module = module_of(stacks->tables, location);
    bool is_kernel = g_str_has_prefix(module, "[kernel") || g_str_has_prefix(module, "vmlinux");
    fw_frame frame = {
        .module = module,
        .kind = is_kernel ? FW_KIND_KERNEL
                : *module ? FW_KIND_NATIVE
                          : FW_KIND_UNKNOWN,
    };
    uint32_t count = (uint32_t)MAX(location->n_line, 1);
    g_array_append_val(stacks->runs, count);
    for (uint32_t i = count; i-- > 0; frame.state = FW_STATE_INLINED) {
        fw_frame_id id = location->n_line > 0
                             ? add_function(stacks, location->line[i], frame)
                             : add_unknown(stacks->tables->reader, location->address, frame);
        g_array_append_val(stacks->runs, id);
    }
}

/* Valid until the next call. */
static const uint32_t *run_of(fw_pprof_stacks *stacks, uint64_t id)
{
    fw_fingerprint fingerprint = fw_fingerprint_of((fw_slice){(const char *)&id, sizeof id}, 0);
    uint32_t start = fw_cache_find(stacks->starts, fingerprint);
    if (start == 0) {
        const FwPb__Location *location =
            fw_pprof_find(stacks->tables, stacks->tables->locations, id);
        start = stacks->runs->len;
        resolve(stacks, location ? location : &(FwPb__Location)FW_PB__LOCATION__INIT);
        fw_cache_add(stacks->starts, fingerprint, start);
    }
    return &g_array_index(stacks->runs, uint32_t, start);
}

bool fw_pprof_stacks_have_thread(fw_pprof_stacks *stacks, const FwPb__Sample *sample)
{
    if (sample->n_location_id == 0)
        return false;
    const uint32_t *run = run_of(stacks, sample->location_id[sample->n_location_id - 1]);
    const fw_profile *profile = stacks->tables->reader->profile;
    return fw_profile_frame(profile, run[1] & ~DROPPABLE)->kind == FW_KIND_THREAD;
}

fw_node_id fw_pprof_stacks_add(fw_pprof_stacks *stacks, const FwPb__Sample *sample, fw_node_id base)
{
    fw_reader *reader = stacks->tables->reader;
    fw_node_id node = base;
    size_t depth = 0;
    bool goes_on = true;
    bool is_in_program = false; /* the runtime's frames at the root stay, as in pprof */
    for (size_t i = sample->n_location_id; goes_on && i-- > 0;) {
        const uint32_t *run = run_of(stacks, sample->location_id[i]);
        goes_on = fw_reader_check_depth(reader, depth += run[0]);
        for (uint32_t at = 1; goes_on && at <= run[0]; at++) {
            goes_on = !(is_in_program && run[at] & DROPPABLE);
            is_in_program |= !(run[at] & DROPPABLE);
            if (goes_on)
                node = fw_tree_child(&reader->profile->tree, node, run[at] & ~DROPPABLE);
        }
    }
    return fw_profile_leaf(reader->profile, node);
}
