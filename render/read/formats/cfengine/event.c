#include "read/formats/cfengine/event.h"

#include <math.h>

fw_cf_event fw_cf_event_empty(fw_pool *pool)
{
    return (fw_cf_event){
        .callstack = fw_pool_string(pool),
        .component = fw_pool_string(pool),
        .type = fw_pool_string(pool),
        .name = fw_pool_string(pool),
        .space = fw_pool_string(pool),
        .file = fw_pool_string(pool),
    };
}

static void reset(fw_cf_event *event)
{
    *event = (fw_cf_event){
        .callstack = g_string_truncate(event->callstack, 0),
        .component = g_string_truncate(event->component, 0),
        .type = g_string_truncate(event->type, 0),
        .name = g_string_truncate(event->name, 0),
        .space = g_string_truncate(event->space, 0),
        .file = g_string_truncate(event->file, 0),
        .elapsed = -1,
    };
}

static void read_offset(fw_json *json, fw_cf_event *event)
{
    double line = event->line;
    FW_JSON_EACH_KEY (json, key) {
        if (fw_slice_is(key, "line"))
            line = fw_json_number(json, 0);
        else if (fw_slice_is(key, "start"))
            event->start = fw_json_number(json, 0);
        else if (fw_slice_is(key, "end"))
            event->end = fw_json_number(json, 0);
    }
    event->line = (int)CLAMP(line, 0, INT_MAX);
}

static void read_member(fw_json *json, fw_slice key, fw_cf_event *event)
{
    if (fw_slice_is(key, "callstack"))
        fw_slice_copy_to(event->callstack, fw_json_string(json));
    else if (fw_slice_is(key, "component"))
        fw_slice_copy_to(event->component, fw_json_string(json));
    else if (fw_slice_is(key, "type"))
        fw_slice_copy_to(event->type, fw_json_string(json));
    else if (fw_slice_is(key, "name"))
        fw_slice_copy_to(event->name, fw_json_string(json));
    else if (fw_slice_is(key, "namespace"))
        fw_slice_copy_to(event->space, fw_json_string(json));
    else if (fw_slice_is(key, "source") || fw_slice_is(key, "filename"))
        fw_slice_copy_to(event->file, fw_json_string(json));
    else if (fw_slice_is(key, "elapsed"))
        event->elapsed = fw_json_number(json, -1);
    else if (fw_slice_is(key, "offset"))
        read_offset(json, event);
}

bool fw_cf_event_next(fw_json *json, fw_cf_event *event)
{
    if (!fw_json_next_item(json))
        return false;
    reset(event);
    FW_JSON_EACH_KEY (json, key)
        read_member(json, key, event);

    if (!fw_json_is_whole(json))
        return false;
    if (event->elapsed < 0 || event->elapsed > (double)INT64_MAX) {
        fw_json_repair(json, "an event whose 'elapsed' is missing, negative or too large has no "
                             "time of its own");
        event->elapsed = NAN;
    }
    return true;
}
