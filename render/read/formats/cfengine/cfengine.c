/* What `cf-agent --profile` prints: JSON among the lines of its log. */
#include "base/limits.h"
#include "read/formats/cfengine/shapes.h"
#include "read/reader/format.h"
#include "read/syntax/json/search.h"

static const char *const marks[] = {
    "[].callstack [].elapsed",
    "events[].elapsed events[].filename",
    NULL,
};

/* Moves over the log to the profile of another run, as `>>` leaves it. False if there is none. */
static bool find_next_profile(fw_reader *reader)
{
    enum {
        FIRST_LOOK = 4096
    };
    fw_source *source = reader->lines.source;
    for (size_t size = FIRST_LOOK; size <= FW_MAX_SEARCH; size *= 2) {
        fw_slice rest = fw_source_peek(source, size);
        fw_json_match match = fw_json_search(rest, marks, G_N_ELEMENTS(marks) - 1);
        if (match.is_found)
            fw_source_consume(source, match.offset);
        if (match.is_found || rest.size < size)
            return match.is_found;
    }
    fw_log_warn(reader->log, 0,
                "stopped looking for another profile after 256 MiB of log; give several profiles "
                "as separate files");
    return false;
}

/* False if nothing after it can be read. */
static bool read_profile(fw_reader *reader, fw_track *track)
{
    g_autoptr(fw_json) json = fw_json_new(reader->lines.source);
    if (fw_json_peek(json) == FW_JSON_OBJECT)
        fw_cf_read_sums(reader, json);
    else
        fw_cf_read_trace(reader, json, track);
    return fw_reader_check_size(reader) && fw_json_is_whole(json);
}

static void read_profiles(fw_reader *reader)
{
    fw_profile_new_metric(reader->profile, "wall", FW_UNIT_NANOSECONDS, "", FW_ROLE_WEIGHT);
    fw_track *track = fw_reader_track(reader, "", FW_UNIT_NANOSECONDS);
    size_t runs = 1;
    while (read_profile(reader, track) && find_next_profile(reader))
        runs++;
    if (runs > 1)
        fw_log_note(reader->log, "the file holds the profiles of %zu runs, which are added up",
                    runs);
}

const fw_format fw_format_cfengine = {"cfengine", read_profiles, .json_marks = marks};
