#include "read/formats/cfengine/event.h"

#include <math.h>

fw_cf_event fw_cf_event_empty(void)
{
    return (fw_cf_event){
        .callstack = g_string_new(NULL),
        .component = g_string_new(NULL),
        .type = g_string_new(NULL),
        .name = g_string_new(NULL),
        .space = g_string_new(NULL),
        .file = g_string_new(NULL),
    };
}

void fw_cf_event_clear(fw_cf_event *event)
{
    g_string_free(event->callstack, TRUE);
    g_string_free(event->component, TRUE);
    g_string_free(event->type, TRUE);
    g_string_free(event->name, TRUE);
    g_string_free(event->space, TRUE);
    g_string_free(event->file, TRUE);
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
    double line = 0;
    if (!fw_json_enter_object(json))
        return;
    for (fw_slice key; fw_json_next_key(json, &key);) {
        if (fw_slice_is(key, "line"))
            line = fw_json_number(json, 0);
        else if (fw_slice_is(key, "start"))
            event->start = fw_json_number(json, 0);
        else if (fw_slice_is(key, "end"))
            event->end = fw_json_number(json, 0);
        else
            fw_json_skip(json);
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
    else
        fw_json_skip(json);
}

bool fw_cf_event_next(fw_json *json, fw_cf_event *event)
{
    if (!fw_json_next_item(json))
        return false;
    reset(event);
    if (fw_json_enter_object(json))
        for (fw_slice key; fw_json_next_key(json, &key);)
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
