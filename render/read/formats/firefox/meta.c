#include "read/formats/firefox/meta.h"

#include <math.h>

fw_state fw_ff_tier(fw_slice name)
{
    static const struct {
        const char *name;
        fw_state state;
    } tiers[] = {
        {"interpreter", FW_STATE_INTERPRETED},
        {"blinterp", FW_STATE_INTERPRETED},
        {"baseline-interpreter", FW_STATE_INTERPRETED},
        {"BaselineInterpreter", FW_STATE_INTERPRETED},
        {"baseline", FW_STATE_BASELINE},
        {"ion", FW_STATE_OPTIMIZED},
        {"Maglev", FW_STATE_OPTIMIZED},
        {"Turbofan", FW_STATE_OPTIMIZED},
    };
    if (fw_slice_strip_prefix(&name, "JIT (") || fw_slice_strip_prefix(&name, "Wasm ("))
        fw_slice_strip_suffix(&name, ")");
    for (size_t i = 0; i < G_N_ELEMENTS(tiers); i++)
        if (name.size == strlen(tiers[i].name) &&
            g_ascii_strncasecmp(name.data, tiers[i].name, name.size) == 0)
            return tiers[i].state;
    return FW_STATE_NONE;
}

static fw_kind kind_of(fw_slice category)
{
    if (fw_slice_is(category, "Kernel"))
        return FW_KIND_KERNEL;
    bool is_java = fw_slice_is(category, "Java") || fw_slice_is(category, "Kotlin") ||
                   fw_slice_starts(category, "Android");
    return is_java ? FW_KIND_JAVA : FW_KIND_UNKNOWN;
}

static void read_subcategories(fw_ff_input *input, GArray *states)
{
    if (!fw_json_enter_array(input->json))
        return;
    while (fw_json_next_item(input->json) && fw_ff_hold(input, sizeof(fw_state))) {
        fw_state state = fw_ff_tier(fw_json_string(input->json));
        g_array_append_val(states, state);
    }
}

static fw_ff_category read_category(fw_ff_input *input)
{
    fw_ff_category category = {.subcategories =
                                   fw_pool_array(input->reader->pool, sizeof(fw_state))};
    FW_JSON_EACH_KEY (input->json, key) {
        if (fw_slice_is(key, "name")) {
            fw_slice name = fw_json_string(input->json);
            category.is_idle = fw_slice_is(name, "Idle");
            category.kind = kind_of(name);
            category.state = fw_ff_tier(name);
        } else if (fw_slice_is(key, "subcategories")) {
            read_subcategories(input, category.subcategories);
        }
    }
    return category;
}

static void read_categories(fw_ff_meta *meta, fw_ff_input *input)
{
    if (!fw_json_enter_array(input->json))
        return;
    while (fw_json_next_item(input->json) && fw_ff_hold(input, FW_FF_SMALL_RECORD)) {
        fw_ff_category category = read_category(input);
        g_array_append_val(meta->categories, category);
    }
}

static void read_units(fw_ff_meta *meta, fw_ff_input *input)
{
    FW_JSON_EACH_KEY (input->json, key)
        if (fw_slice_is(key, "threadCPUDelta"))
            meta->cpu_unit = fw_ff_read_text(input);
}

/* Most new versions change nothing that stacks depend on, so the file is still read. */
static void read_version(fw_ff_meta *meta, fw_ff_input *input)
{
    double version = fw_ff_read_number(input);
    meta->is_too_new = version > FW_FF_NEWEST_VERSION;
    if (meta->is_too_new)
        fw_log_warn(input->reader->log, 0,
                    "version %.0f of the Firefox Profiler's format is newer than the newest known, "
                    "%d, and may be misread; look for a newer Flamewright",
                    version, FW_FF_NEWEST_VERSION);
}

void fw_ff_meta_read(fw_ff_meta *meta, fw_ff_input *input)
{
    FW_JSON_EACH_KEY (input->json, key) {
        meta->is_gecko |= fw_slice_is(key, "stackwalk");
        if (fw_slice_is(key, "startTime"))
            meta->start_time = fw_ff_read_number(input);
        else if (fw_slice_is(key, "preprocessedProfileVersion"))
            read_version(meta, input);
        else if (fw_slice_is(key, "interval"))
            meta->interval = fw_ff_read_number(input);
        else if (fw_slice_is(key, "symbolicated"))
            meta->is_symbolicated = fw_ff_read_number(input) > 0;
        else if (fw_slice_is(key, "sampleUnits"))
            read_units(meta, input);
        else if (fw_slice_is(key, "categories"))
            read_categories(meta, input);
    }
}

fw_ff_meta *fw_ff_meta_new(fw_pool *pool)
{
    return FW_POOL_NEW(pool, fw_ff_meta, .start_time = NAN, .interval = NAN,
                       .categories = fw_pool_array(pool, sizeof(fw_ff_category)));
}
