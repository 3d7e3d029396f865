#include "read/formats/trace/event.h"

fw_trace_event fw_trace_event_empty(fw_pool *pool, fw_json *json)
{
    fw_trace_event event = {.json = json, .buffer = fw_pool_string(pool)};
    for (int i = 0; i < FW_TRACE_DATA_MEMBERS; i++)
        event.data[i] = fw_pool_keep(pool, fw_json_new_holder(json), (GDestroyNotify)fw_json_free);
    return event;
}

fw_slice fw_trace_read_text(fw_json *json)
{
    fw_json_type type = fw_json_peek(json);
    if (type != FW_JSON_STRING && type != FW_JSON_NUMBER && type != FW_JSON_INVALID) {
        fw_json_skip(json);
        return fw_slice_of("");
    }
    fw_slice text = fw_json_string(json);
    if (type == FW_JSON_NUMBER)
        fw_slice_strip_suffix(&text, ".0");
    return text;
}

bool fw_trace_enter_object(fw_json *json)
{
    if (fw_json_peek(json) == FW_JSON_OBJECT)
        return fw_json_enter_object(json);
    fw_json_skip(json);
    return false;
}

static void keep_text(fw_trace_event *event, fw_trace_text which)
{
    fw_slice text = fw_trace_read_text(event->json);
    event->texts[which].start = event->buffer->len;
    event->texts[which].size = text.size;
    g_string_append_len(event->buffer, text.data, (gssize)text.size);
}

static void read_data(fw_trace_event *event)
{
    fw_json *json = event->json;
    if (!fw_trace_enter_object(json))
        return;
    event->has_data = true;
    for (fw_slice key; fw_json_next_key(json, &key);) {
        if (fw_slice_is(key, "cpuProfile"))
            fw_json_hold(json, event->data[FW_TRACE_CPU_PROFILE]);
        else if (fw_slice_is(key, "timeDeltas"))
            fw_json_hold(json, event->data[FW_TRACE_TIME_DELTAS]);
        else if (event->keeps_lines && fw_slice_is(key, "lines"))
            fw_json_hold(json, event->data[FW_TRACE_LINES]);
        else if (fw_slice_is(key, "startTime"))
            fw_json_hold(json, event->data[FW_TRACE_START_TIME]);
        else if (fw_slice_is(key, "endTime"))
            fw_json_hold(json, event->data[FW_TRACE_END_TIME]);
        else if (fw_slice_is(key, "source"))
            keep_text(event, FW_TRACE_PROFILE_SOURCE);
    }
}

static void read_arguments(fw_trace_event *event)
{
    if (!fw_trace_enter_object(event->json))
        return;
    for (fw_slice key; fw_json_next_key(event->json, &key);) {
        if (fw_slice_is(key, "data"))
            read_data(event);
        else if (fw_slice_is(key, "name"))
            keep_text(event, FW_TRACE_ARGS_NAME);
        else if (fw_slice_is(key, "detail"))
            keep_text(event, FW_TRACE_ARGS_DETAIL);
    }
}

/* `id2` has the id in its one member, `local` or `global`. */
static void read_scoped_id(fw_trace_event *event)
{
    if (fw_trace_enter_object(event->json))
        for (fw_slice key; fw_json_next_key(event->json, &key);)
            keep_text(event, FW_TRACE_ID);
}

/* FW_TRACE_TEXTS for a key that names none. */
static fw_trace_text text_named(fw_slice key)
{
    static const char *const keys[] = {
        [FW_TRACE_NAME] = "name",     [FW_TRACE_CATEGORY] = "cat", [FW_TRACE_PID] = "pid",
        [FW_TRACE_TID] = "tid",       [FW_TRACE_ID] = "id",        [FW_TRACE_TS] = "ts",
        [FW_TRACE_DUR] = "dur",       [FW_TRACE_TDUR] = "tdur",    [FW_TRACE_LEAF] = "sf",
        [FW_TRACE_WEIGHT] = "weight",
    };
    /* Unrolled, each comparison is with a constant, and needs no call. */
#pragma GCC unroll 16
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (fw_slice_is(key, keys[i]))
            return (fw_trace_text)i;
    return FW_TRACE_TEXTS;
}

static void read_member(fw_trace_event *event, fw_slice key)
{
    fw_trace_text which = text_named(key);
    if (which != FW_TRACE_TEXTS) {
        keep_text(event, which);
    } else if (fw_slice_is(key, "ph")) {
        fw_slice phase = fw_trace_read_text(event->json);
        if (phase.size == 1)
            event->phase = phase.data[0];
    } else if (fw_slice_is(key, "args")) {
        read_arguments(event);
    } else if (fw_slice_is(key, "id2")) {
        read_scoped_id(event);
    }
}

bool fw_trace_event_read(fw_trace_event *event)
{
    for (int i = 0; event->has_data && i < FW_TRACE_DATA_MEMBERS; i++)
        fw_json_release(event->data[i]);
    event->has_data = false;
    event->phase = 0;
    memset(event->texts, 0, sizeof event->texts);
    g_string_truncate(event->buffer, 0);

    if (!fw_trace_enter_object(event->json))
        return false;
    for (fw_slice key; fw_json_next_key(event->json, &key);)
        read_member(event, key);
    return fw_json_is_whole(event->json);
}

static bool parse_time(const fw_trace_event *event, fw_trace_text which, fw_trace_time *time)
{
    fw_slice text = fw_trace_event_text(event, which);
    *time = (fw_trace_time){0};
    if (text.size == 0 || fw_trace_time_parse(text, time))
        return true;
    fw_json_repair(event->json, "an event's 'ts' or 'dur' is not a number of microseconds up to "
                                "4e15, so no span or sample is made of it");
    return false;
}

bool fw_trace_event_start(const fw_trace_event *event, int64_t *start)
{
    fw_trace_time time;
    if (!parse_time(event, FW_TRACE_TS, &time))
        return false;
    *start = fw_trace_time_round(time, (fw_trace_time){0});
    return true;
}

bool fw_trace_event_end(const fw_trace_event *event, int64_t *end)
{
    fw_trace_text which = event->texts[FW_TRACE_DUR].size > 0 ? FW_TRACE_DUR : FW_TRACE_TDUR;
    fw_trace_time start;
    fw_trace_time length;
    if (!parse_time(event, FW_TRACE_TS, &start) || !parse_time(event, which, &length))
        return false;
    *end = fw_trace_time_round(start, length);
    return true;
}

void fw_trace_check_held(const fw_trace_event *event, size_t size)
{
    if (!fw_json_may_hold(event->json, size))
        fw_json_fail(event->json, "the events need more than the limit of 2 GiB to be sorted; "
                                  "record fewer categories, or for less time");
}
