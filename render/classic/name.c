#include "classic/name.h"

#include "base/redact.h"
#include "model/names/demangle.h"

#define KERNEL "_[k]"
#define WAKER "_[w]"

static const char *const state_suffixes[FW_STATE_COUNT] = {
    [FW_STATE_NONE] = "",          [FW_STATE_INTERPRETED] = "_[0]", [FW_STATE_BASELINE] = "_[1]",
    [FW_STATE_OPTIMIZED] = "_[j]", [FW_STATE_INLINED] = "_[i]",
};

/* The weight that each function has in each state. */
typedef struct state_weights {
    fw_frames functions;
    double (*weights)[FW_STATE_COUNT]; /* per function */
} state_weights;

static fw_frame_id function_in(state_weights *c, const fw_frame *frame)
{
    return fw_frames_function(&c->functions, fw_frames_add(&c->functions, *frame));
}

/* There is room for the selection's functions too, which --rename may have made new. */
static state_weights weigh_states(fw_pool *pool, const fw_selection *selection,
                                  const fw_profile *original)
{
    uint32_t count = fw_frames_count(&original->frames);
    size_t room = (size_t)count + fw_frames_count(&selection->profile->frames);
    state_weights c = {.weights = fw_pool_take(pool, g_malloc0_n(room, sizeof *c.weights))};
    fw_frames_init(pool, &c.functions);

    g_autofree double *totals = fw_tree_totals(&original->tree, selection->column);
    g_autofree double *by_frame = g_new0(double, count);
    for (fw_node_id node = 1; node < original->tree.count; node++)
        by_frame[original->tree.nodes[node].frame] += totals[node];
    for (fw_frame_id id = 1; id < count; id++) {
        const fw_frame *frame = fw_profile_frame(original, id);
        c.weights[function_in(&c, frame)][frame->state] += by_frame[id];
    }
    return c;
}

static fw_state merged_state(state_weights *c, const fw_frame *frame)
{
    const double *weights = c->weights[function_in(c, frame)];
    double total = 0;
    for (fw_state state = 0; state < FW_STATE_COUNT; state++)
        total += weights[state];

    if (total == weights[FW_STATE_NONE])
        return frame->state;
    if (3 * weights[FW_STATE_INLINED] >= total)
        return FW_STATE_INLINED;
    if (2 * weights[FW_STATE_BASELINE] >= total)
        return FW_STATE_BASELINE;
    return 2 * weights[FW_STATE_INTERPRETED] >= total ? FW_STATE_INTERPRETED : FW_STATE_OPTIMIZED;
}

static const char *suffix_of(fw_kind kind, fw_state state, bool is_folded)
{
    if (kind == FW_KIND_KERNEL || kind == FW_KIND_WAKER)
        return kind == FW_KIND_KERNEL ? KERNEL : WAKER;
    if (kind == FW_KIND_CLASS) /* as async-profiler marks one */
        return state_suffixes[FW_STATE_INLINED];
    /* In a folded file, these kinds without a state are only guesses from the name. */
    if (state == FW_STATE_NONE && !is_folded && (kind == FW_KIND_JAVA || kind == FW_KIND_JIT))
        return state_suffixes[FW_STATE_OPTIMIZED];
    return state_suffixes[state];
}

fw_classic_name *fw_classic_names(const fw_selection *selection, const fw_profile *original)
{
    uint32_t count = fw_frames_count(&selection->profile->frames);
    bool is_folded = g_str_has_prefix(original->format, "folded");
    bool has_merged = !selection->settings.split_states && fw_profile_has_states(original);
    g_autoptr(fw_pool) pool = fw_pool_new();
    state_weights c = has_merged ? weigh_states(pool, selection, original) : (state_weights){0};

    fw_classic_name *names = g_new(fw_classic_name, count);
    names[FW_ROOT_FRAME] = (fw_classic_name){"", "", "", true};
    for (fw_frame_id id = 1; id < count; id++) {
        const fw_frame *frame = fw_profile_frame(selection->profile, id);
        fw_state state = has_merged ? merged_state(&c, frame) : frame->state;
        names[id] = (fw_classic_name){frame->name, frame->file,
                                      suffix_of(frame->kind, state, is_folded), is_folded};
    }
    return names;
}

const char *fw_classic_take_suffix(fw_slice *name)
{
    for (fw_state state = FW_STATE_NONE + 1; state < FW_STATE_COUNT; state++)
        if (fw_slice_strip_suffix(name, state_suffixes[state]))
            return state_suffixes[state];
    if (fw_slice_strip_suffix(name, KERNEL))
        return KERNEL;
    return fw_slice_strip_suffix(name, WAKER) ? WAKER : "";
}

char *fw_classic_shown(fw_slice name, const fw_select_settings *settings)
{
    g_autofree char *text = g_utf8_make_valid(name.data, (gssize)name.size);
    fw_redact_homes(text);
    if (settings->raw_names)
        return g_steal_pointer(&text);
    fw_redact_urls(text);
    char *demangled = fw_demangle(text);
    return demangled ? demangled : g_steal_pointer(&text);
}

char *fw_classic_key(fw_slice spelling, const fw_select_settings *settings)
{
    spelling = fw_slice_trim(spelling);
    const char *suffix = fw_classic_take_suffix(&spelling);
    g_autofree char *shown = fw_classic_shown(spelling, settings);
    return g_strconcat(shown, suffix, NULL);
}

static gpointer find_with(GHashTable *by_key, const char *text, const char *suffix)
{
    g_autofree char *key = g_strconcat(text, suffix, NULL);
    return g_hash_table_lookup(by_key, key);
}

gpointer fw_classic_find(GHashTable *by_key, const fw_classic_name *name)
{
    gpointer found = find_with(by_key, name->text, name->suffix);
    if (found || !*name->suffix)
        return found;
    if (g_str_equal(name->suffix, KERNEL) || g_str_equal(name->suffix, WAKER))
        return name->is_written ? NULL : find_with(by_key, name->text, "");

    for (int state = FW_STATE_COUNT - 1; !found && state >= FW_STATE_NONE; state--)
        found = find_with(by_key, name->text, state_suffixes[state]);
    return found;
}
