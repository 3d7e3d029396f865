#include "read/formats/callgrind/header.h"

#include "read/formats/callgrind/event.h"

fw_callgrind_header fw_callgrind_header_empty(fw_reader *reader)
{
    return (fw_callgrind_header){
        .reader = reader,
        .positions = 1,
        .calls = FW_NO_METRIC,
        .descriptions = fw_pool_table_by_text(reader->pool, g_free),
    };
}

static fw_callgrind_creator creator_of(fw_slice value)
{
    if (fw_slice_starts(value, "callgrind"))
        return FW_CALLGRIND_BY_CALLGRIND;
    return fw_slice_starts(value, "xdebug") ? FW_CALLGRIND_BY_XDEBUG : FW_CALLGRIND_BY_OTHER;
}

static void read_positions(fw_callgrind_header *header, fw_slice value)
{
    header->line_at = -1;
    header->positions = 0;
    for (fw_slice word; (word = fw_slice_next_word(&value)).size > 0; header->positions++)
        if (fw_slice_is(word, "line"))
            header->line_at = header->positions;
    header->positions = MAX(header->positions, 1);
}

static void read_events(fw_callgrind_header *header, fw_slice value)
{
    header->new_events = fw_reader_keep(header->reader, value);
    header->new_events_line = header->reader->lines.number;
    header->has_ending &= header->event_count == 0; /* else another part begins */
}

/* "sysTime : sysTime (elapsed ms)" */
static void read_description(fw_callgrind_header *header, fw_slice value)
{
    fw_slice name = fw_slice_next_word(&value);
    fw_slice_strip_suffix(&name, ":");
    g_hash_table_insert(header->descriptions, fw_reader_text(header->reader, name),
                        fw_reader_text(header->reader, value));
}

static bool read_thread(fw_callgrind_header *header, fw_slice value)
{
    double number = 0;
    if (!fw_slice_to_number(value, &number) || number > UINT32_MAX)
        return false;
    header->thread = (uint32_t)number;
    return true;
}

static fw_slice take_key(fw_slice *line)
{
    size_t size = 0;
    while (size < line->size && g_ascii_isalpha(line->data[size]))
        size++;
    fw_slice key = fw_slice_head(*line, size);
    *line = fw_slice_from(*line, size);
    return key;
}

bool fw_callgrind_header_read(fw_callgrind_header *header, fw_slice line)
{
    fw_slice key = take_key(&line);
    if (key.size == 0 || !fw_slice_strip_prefix(&line, ":"))
        return false;

    fw_slice value = fw_slice_trim(line);
    if (fw_slice_is(key, "creator"))
        header->creator = creator_of(value);
    else if (fw_slice_is(key, "cmd"))
        header->has_command = true;
    else if (fw_slice_is(key, "positions"))
        read_positions(header, value);
    else if (fw_slice_is(key, "events"))
        read_events(header, value);
    else if (fw_slice_is(key, "event"))
        read_description(header, value);
    else if (fw_slice_is(key, "thread"))
        return read_thread(header, value);
    else if (fw_slice_is(key, "totals"))
        header->has_ending = true;
    else if (fw_slice_is(key, "summary")) /* which Callgrind puts before the costs */
        header->has_ending |= header->creator != FW_CALLGRIND_BY_CALLGRIND;
    return true;
}

static bool add_event(fw_callgrind_header *header, fw_slice word)
{
    fw_reader *reader = header->reader;
    g_autofree char *name = g_strndup(word.data, word.size);
    fw_callgrind_event event = {0};
    event.column = fw_callgrind_event_column(
        reader->profile, name, g_hash_table_lookup(header->descriptions, name),
        header->creator == FW_CALLGRIND_BY_XDEBUG, &event.scale);
    if (!fw_reader_check_size(reader))
        return false;

    bool is_taken = event.column == header->calls || event.column == FW_NO_METRIC;
    for (int i = 0; i < header->event_count; i++)
        is_taken |= header->events[i].column == event.column;
    if (is_taken)
        return fw_log_fail(reader->log, header->new_events_line,
                           "the event '%s' has the name of another metric; rename it", name);
    header->events[header->event_count++] = event;
    header->is_native |= g_str_equal(name, "Ir");
    return true;
}

bool fw_callgrind_header_settle(fw_callgrind_header *header)
{
    fw_reader *reader = header->reader;
    if (!header->new_events && header->event_count > 0)
        return true;

    const char *events = g_steal_pointer(&header->new_events);
    fw_slice rest = fw_slice_of(events ? events : "");
    header->event_count = 0;
    for (fw_slice word; (word = fw_slice_next_word(&rest)).size > 0;)
        if (!add_event(header, word))
            return false;
    if (header->event_count == 0)
        return fw_log_fail(reader->log, reader->lines.number,
                           "no 'events:' line says what the costs count; is the start of the file "
                           "missing?");

    if (header->calls == FW_NO_METRIC) {
        bool is_taken = fw_profile_find_metric(reader->profile, "calls") != FW_NO_METRIC;
        header->calls = fw_profile_new_metric(reader->profile, is_taken ? "call count" : "calls",
                                              FW_UNIT_COUNT, "calls", FW_ROLE_CALLS);
    }
    return fw_reader_check_size(reader);
}

const char *fw_callgrind_header_missing_end(const fw_callgrind_header *header)
{
    if (header->has_ending)
        return NULL;
    if (header->creator == FW_CALLGRIND_BY_CALLGRIND)
        return "totals:";
    bool is_cachegrind =
        header->creator == FW_CALLGRIND_BY_UNNAMED && header->has_command && header->is_native;
    return is_cachegrind || header->creator == FW_CALLGRIND_BY_XDEBUG ? "summary:" : NULL;
}
