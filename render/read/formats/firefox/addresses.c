#include "read/formats/firefox/addresses.h"

#include "read/symbols/native_frame.h"

#include <math.h>

/* Which frames are only addresses. The caller frees the array. */
static bool *find_addresses(const fw_profile *profile, bool *is_any_in_library)
{
    bool *addresses = g_new0(bool, fw_frames_count(&profile->frames));
    for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++) {
        const fw_frame *frame = fw_profile_frame(profile, id);
        fw_slice name = fw_slice_of(frame->name);
        addresses[id] = fw_native_is_address(fw_slice_next_word(&name));
        *is_any_in_library |= addresses[id] && *frame->module;
    }
    return addresses;
}

static bool have_most_weight(const fw_profile *profile, const bool *frames, int column)
{
    double lead = 0;
    for (fw_node_id id = 1; id < profile->tree.count; id++) {
        double weight = fabs(profile->tree.self[column][id]);
        lead += frames[profile->tree.nodes[id].frame] ? weight : -weight;
    }
    return lead > 0;
}

/* A few addresses are left in any profile, so they are of note only if names can be had. */
void fw_ff_report_addresses(fw_reader *reader, const fw_ff_meta *meta)
{
    fw_profile *profile = reader->profile;
    int column = 0;
    if (!fw_profile_choose_metric(profile, reader->settings->merge.metric, &column, NULL))
        return;
    bool is_any_in_library = false;
    g_autofree bool *addresses = find_addresses(profile, &is_any_in_library);
    if (have_most_weight(profile, addresses, column))
        profile->caveat = "Most of this profile has addresses for names, so one function may be "
                          "many frames.";

    if (!is_any_in_library || meta->is_symbolicated)
        return;
    fw_log_note(reader->log, "native code has addresses for names; to get the names, %s",
                meta->is_gecko
                    ? "open the file at profiler.firefox.com and download it from there"
                    : "open the file with `samply load` and download it from the page, or record "
                      "with --presymbolicate (after samply 0.13.1)");
}
