#include "read/formats/perf/frame.h"

#include "model/names/symbol.h"
#include "read/formats/perf/columns.h"
#include "read/symbols/native_frame.h"
#include "read/symbols/script_frame.h"

bool fw_perf_frame_parse(fw_slice line, fw_perf_frame *frame)
{
    enum {
        LONGEST_ADDRESS = 16
    };
    if (fw_perf_is_listing(line))
        return false;
    fw_slice address = fw_slice_next_word(&line);
    if (address.size > LONGEST_ADDRESS || !fw_slice_is_hex(address))
        return false;

    *frame = (fw_perf_frame){
        .address_size = address.size,
        .is_high = fw_native_is_high(address),
    };
    line = fw_perf_without_later_columns(line);
    frame->module = fw_symbol_without_offset(fw_native_take_module(&line)); /* dsoff's */
    fw_slice_strip_suffix(&frame->module, " (deleted)");
    if (fw_slice_is(frame->module, "inlined")) {
        frame->is_inlined = true;
        frame->module.size = 0;
    }
    frame->symbol = fw_symbol_without_offset(fw_slice_trim(line));
    return true;
}

static fw_frame_id add_one(fw_reader *reader, fw_perf_frame frame, bool in_java)
{
    fw_state state = FW_STATE_NONE;
    if (fw_native_is_jit(frame.module) && !reader->settings->raw_names &&
        fw_script_take_tag(&frame.symbol, &state))
        return fw_script_frame(reader, frame.symbol, state);

    bool is_kernel = frame.module.size == 0 && frame.is_high;
    fw_native native = {
        .symbol = frame.symbol,
        .module = frame.module,
        .kind = is_kernel ? FW_KIND_KERNEL : fw_native_kind(frame.symbol, frame.module, in_java),
        .is_inlined = frame.is_inlined,
        .in_jvm = in_java,
    };
    return fw_native_add(reader, &reader->profile->frames, native);
}

void fw_perf_frame_add(fw_reader *reader, const fw_perf_frame *frame, bool in_java, GArray *ids)
{
    /* Outside a JIT's map, an arrow is C++'s operator->. */
    fw_perf_frame outer = *frame;
    fw_perf_frame inner = *frame;
    inner.is_inlined = true;
    while (fw_native_is_perf_map(frame->module) &&
           fw_native_take_inlined(&outer.symbol, &inner.symbol)) {
        fw_frame_id id = add_one(reader, inner, in_java);
        g_array_append_val(ids, id);
    }
    fw_frame_id id = add_one(reader, outer, in_java);
    g_array_append_val(ids, id);
}
