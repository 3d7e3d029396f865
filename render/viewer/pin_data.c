#include "viewer/pin_data.h"

static json_t *list_matches(const fw_frame_table *frames, const fw_pin *pin)
{
    json_t *positions = pin->matches ? json_array() : NULL;
    for (unsigned at = 1; positions && at < frames->ids->len; at++)
        if (pin->matches[g_array_index(frames->ids, fw_frame_id, at)])
            json_array_append_new(positions, json_integer(at));
    return positions;
}

json_t *fw_pins_to_json(const fw_frame_table *frames, const fw_frame_id *functions)
{
    static const char *const types[] = {"hot", "change", "match", "note"};
    const fw_graph *graph = frames->graph;
    bool is_shown = fw_graph_shows_pins(graph, frames->page);
    json_t *list = json_array();
    for (unsigned i = 0; i < graph->pins->len; i++) {
        const fw_pin *pin = &g_array_index(graph->pins, fw_pin, i);
        if (is_shown || pin->type == FW_PIN_NOTE)
            json_array_append_new(
                list, json_pack("{s:s, s:i, s:i, s:s, s:o*}", "type", types[pin->type], "number",
                                pin->number, "frame", frames->positions[functions[pin->function]],
                                "text", pin->text, "matches", list_matches(frames, pin)));
    }
    return json_pack("{s:i, s:o}", "most", is_shown ? fw_graph_most_pins(graph) : 0, "list", list);
}
