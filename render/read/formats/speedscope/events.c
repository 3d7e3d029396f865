#include "read/formats/speedscope/events.h"

#include "read/formats/speedscope/frames.h"

#include <math.h>

typedef struct frame {
    size_t open;    /* its calls on the stack */
    size_t overdue; /* its calls that were closed with their caller, whose own events may follow */
    size_t early;   /* closes that came while it was not open */
    double flaw_time; /* of the last of either */
} frame;

fw_ss_events fw_ss_events_start(fw_pool *pool, fw_reader *reader, fw_json *json, fw_profile *draft,
                                const fw_ss_thread *thread)
{
    return (fw_ss_events){
        .reader = reader,
        .json = json,
        .draft = draft,
        .track = thread->track,
        .now = -INFINITY,
        .node = thread->root,
        .frames = fw_pool_table_by_number(pool, g_free),
    };
}

static frame *frame_at(const fw_ss_events *events, fw_frame_id index)
{
    frame *found = g_hash_table_lookup(events->frames, GUINT_TO_POINTER(index));
    if (!found) {
        found = g_new0(frame, 1);
        g_hash_table_insert(events->frames, GUINT_TO_POINTER(index), found);
    }
    return found;
}

static fw_frame_id innermost(const fw_ss_events *events)
{
    return events->draft->tree.nodes[events->node].frame;
}

static void advance(fw_ss_events *events, double at)
{
    if (at <= events->now)
        return;
    if (events->depth > 0) {
        fw_tree_add(&events->draft->tree, FW_SS_WEIGHT, events->node, at - events->now);
        fw_track_spread(events->track, FW_SS_WEIGHT, at - events->now, FW_SPREAD_EVENLY);
    }
    events->now = at;
    events->just_opened = 0;
}

static void count_calls(const fw_ss_events *events, double calls)
{
    fw_tree_add(&events->draft->tree, FW_SS_CALLS, events->node, calls);
    fw_track_weigh(events->track, FW_SS_CALLS, calls);
}

static void push(fw_ss_events *events, fw_frame_id index)
{
    frame_at(events, index)->open++;
    events->node = fw_tree_child(&events->draft->tree, events->node, index);
    events->just_opened++;
    fw_track_step(events->track, events->now, events->node);
    count_calls(events, 1);
    fw_reader_check_depth(events->reader, ++events->depth);
    fw_reader_check_size_of(events->reader, events->draft);
}

static void pop(fw_ss_events *events)
{
    frame_at(events, innermost(events))->open--;
    events->node = events->draft->tree.nodes[events->node].parent;
    events->depth--;
    events->just_opened -= events->just_opened > 0;
    fw_track_step(events->track, events->now, events->node);
}

/* Closes a frame and those inside it. Any that have only just opened were meant to follow it. */
static void unwind(fw_ss_events *events, fw_frame_id index)
{
    g_autoptr(GArray) followers = g_array_new(FALSE, FALSE, sizeof(fw_frame_id));
    for (fw_frame_id inner; (inner = innermost(events)) != index; pop(events)) {
        if (events->just_opened > 0) {
            count_calls(events, -1);
            g_array_append_val(followers, inner);
        } else {
            frame_at(events, inner)->overdue++;
            frame_at(events, inner)->flaw_time = events->now;
        }
    }
    pop(events);
    for (unsigned i = followers->len; i-- > 0;)
        push(events, g_array_index(followers, fw_frame_id, i));
}

static void open_frame(fw_ss_events *events, fw_frame_id index)
{
    frame *known = frame_at(events, index);
    known->overdue = 0;
    known->early = known->flaw_time == events->now ? known->early : 0;
    push(events, index);
    if (known->early > 0) {
        known->early--;
        pop(events);
    }
}

static void close_frame(fw_ss_events *events, fw_frame_id index)
{
    frame *known = frame_at(events, index);
    bool is_same_time = known->flaw_time == events->now;
    if (known->overdue > 0 && (is_same_time || known->open == 0)) {
        known->overdue--;
    } else if (known->open == 0) {
        fw_json_repair(events->json, "a close of a frame that is not open takes no time");
        known->early = is_same_time ? known->early + 1 : 1;
        known->flaw_time = events->now;
    } else if (innermost(events) != index) {
        fw_json_repair(events->json, "a frame that closes out of order closes those inside it");
        unwind(events, index);
    } else {
        pop(events);
    }
}

void fw_ss_events_read(fw_ss_events *events)
{
    fw_json *json = events->json;
    bool opens = false;
    bool closes = false;
    fw_frame_id index = FW_SS_NO_INDEX;
    double at = NAN;
    FW_JSON_EACH_KEY (json, key) {
        if (fw_slice_is(key, "type")) {
            fw_slice type = fw_json_string(json);
            opens = fw_slice_is(type, "O");
            closes = fw_slice_is(type, "C");
        } else if (fw_slice_is(key, "frame")) {
            index = fw_ss_read_index(json);
        } else if (fw_slice_is(key, "at")) {
            at = fw_json_number(json, NAN);
        }
    }
    if (!fw_json_is_whole(json))
        return;
    if (opens == closes || (isnan(at) && isinf(events->now))) {
        fw_json_repair(json, "an event without a usable 'type' or 'at' is left out");
        return;
    }

    if (at >= events->now)
        advance(events, at);
    else
        fw_json_repair(json, "a time that steps back or is missing is taken as the one before");
    if (opens)
        open_frame(events, index);
    else
        close_frame(events, index);
}

/* Where the file is cut, nothing says that the open frames ran on to the end. */
void fw_ss_events_finish(fw_ss_events *events, double end)
{
    if (!fw_json_is_whole(events->json))
        return;
    fw_log_repair(events->reader->log, events->depth,
                  "a frame that is still open is closed at the profile's endValue");
    if (events->depth > 0)
        advance(events, end);
}
