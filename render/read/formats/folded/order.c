#include "read/formats/folded/order.h"

fw_folded_order fw_folded_order_start(fw_reader *reader, int after, int before)
{
    fw_unit unit = fw_profile_metric(reader->profile, after)->unit;
    int column = after;
    bool is_known =
        fw_profile_choose_metric(reader->profile, reader->settings->merge.metric, &column, NULL);
    fw_track *track = fw_reader_needs_order(reader) ? fw_reader_track(reader, "", unit) : NULL;
    if (track)
        track->is_serial = true;
    return (fw_folded_order){
        .track = track,
        .columns = {after, before},
        .in_use = is_known && column == before,
        .spread = unit == FW_UNIT_COUNT ? FW_SPREAD_SAMPLES : FW_SPREAD_EVENLY,
    };
}

static void end_run(fw_folded_order *order)
{
    if (order->node == FW_ROOT)
        return;
    fw_track_step(order->track, order->start, order->node);
    order->start += order->weights[order->in_use];
    for (size_t i = 0; i < G_N_ELEMENTS(order->columns); i++) {
        fw_track_spread(order->track, order->columns[i], order->weights[i], order->spread);
        order->weights[i] = 0;
    }
}

void fw_folded_order_add(fw_folded_order *order, fw_node_id node, double after, double before)
{
    if (after == 0 && before == 0)
        return;
    if (node != order->node)
        end_run(order);
    order->node = node;
    order->weights[0] += after;
    order->weights[1] += before;
}

void fw_folded_order_finish(fw_folded_order *order)
{
    end_run(order);
    fw_track_step(order->track, order->start, FW_ROOT);
}
