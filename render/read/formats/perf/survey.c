#include "read/formats/perf/survey.h"

#include "read/formats/perf/frame.h"
#include "read/formats/perf/header.h"

bool fw_perf_is_remark(fw_slice line)
{
    fw_slice_strip_prefix(&line, FW_BYTE_ORDER_MARK);
    if (!fw_slice_starts(line, "#"))
        return fw_slice_find(line, "PERF_RECORD_") != NULL;
    /* A thread may be called "#worker". */
    return fw_slice_starts(line, "# ") || fw_perf_header_parse(line).time.size == 0;
}

bool fw_perf_is_plainly_frame(fw_slice text)
{
    enum {
        SHORTEST_BARE_ADDRESS = 4
    };
    fw_perf_frame frame;
    if (!fw_perf_frame_parse(text, &frame))
        return false;
    if (frame.module.size > 0 || frame.is_inlined)
        return true;

    /* A header may start with its period: "250000", or "250000 cycles:". */
    if (text.data[0] != '\t' &&
        (fw_slice_ends(text, ":") || fw_slice_is_digits(fw_slice_trim(text))))
        return false;

    /* A folded line, such as "face 12", ends in a number. */
    double count = 0;
    fw_slice before = text;
    if (fw_slice_to_number(fw_slice_last_word(&before), &count) && frame.symbol.size > 0)
        return false;
    return text.data[0] == '\t' || frame.address_size >= SHORTEST_BARE_ADDRESS;
}

/* A header's columns are all near its start, and another format's lines may be very long. */
static fw_perf_header glance_at(fw_slice line)
{
    return fw_perf_header_parse(fw_slice_head(line, 1024));
}

static bool is_chained_frame(fw_slice line)
{
    if (!g_ascii_isspace(line.data[0]) && !fw_slice_ends(line, ")"))
        return false;
    fw_perf_header header = glance_at(line);
    bool is_header = fw_perf_header_is_certain(&header) || header.rest.size > 0;
    return (line.data[0] == '\t' || !is_header) && fw_perf_is_plainly_frame(line);
}

/*
 * Any table has rows that start with a number, and so parse as frames. This asks for something of
 * perf's own as well: a module's path, or a long address that is indented or padded as perf does.
 */
static bool is_telling_frame(fw_slice line, fw_slice text)
{
    enum {
        SHORTEST_ADDRESS = 4
    };
    fw_perf_frame frame;
    if (!fw_perf_frame_parse(text, &frame))
        return false;
    /* bpftrace imitates perf's frames, but with offsets in decimal. */
    fw_slice offset = fw_slice_after_last(frame.symbol, '+');
    if (offset.size < frame.symbol.size && fw_slice_is_digits(offset))
        return false;
    if (frame.is_inlined ||
        (frame.module.size > 0 && (fw_slice_find(text, " (/") || fw_slice_find(text, " (["))))
        return true;

    /* A table sets its further columns off with tabs or runs of blanks. */
    if (fw_slice_find(frame.symbol, "  ") || fw_slice_find(frame.symbol, "\t"))
        return false;
    fw_slice before = fw_slice_between(line.data, fw_slice_trim(text).data);
    size_t width = before.size - fw_slice_trim_end(before).size + frame.address_size;
    return frame.address_size >= SHORTEST_ADDRESS &&
           (line.data[0] == '\t' || width > FW_PERF_ADDRESS_WIDTH);
}

typedef enum strength {
    NOTHING,
    FRAMES_ALONE,
    ONE_LINE_SAMPLE,
    WEAK_HEADER,
    CERTAIN_HEADER,
} strength;

typedef struct evidence {
    fw_perf_survey survey; /* as the strongest sample has it */
    strength strength;
    fw_perf_header header; /* the last line that was no frame, read as one */
    bool after_blank;
    bool is_proven;
    size_t banner, lines, telling; /* lines before the first sample, from it on, and among those */
} evidence;

static void weigh(evidence *seen, strength found, unsigned shape, bool is_one_line)
{
    if (found > seen->strength) {
        seen->survey = (fw_perf_survey){.shape = shape, .is_one_line = is_one_line};
        seen->strength = found;
    }
}

static void weigh_frame(evidence *seen, fw_slice line)
{
    unsigned shape = fw_perf_header_shape(&seen->header);
    bool is_telling = is_telling_frame(line, line);
    seen->telling += is_telling;
    if (fw_perf_header_is_certain(&seen->header)) {
        weigh(seen, CERTAIN_HEADER, shape, false);
        seen->is_proven = is_telling || (line.data[0] == '\t' && shape & FW_PERF_HAS_TIME);
    } else if (seen->strength != FRAMES_ALONE && !seen->after_blank && shape) {
        weigh(seen, WEAK_HEADER, shape, false);
    } else {
        weigh(seen, FRAMES_ALONE, 0, false);
    }
}

static void weigh_header(evidence *seen, fw_slice line)
{
    fw_perf_header header = seen->header = glance_at(line);
    bool is_whole = header.time.size > 0 && header.tid.size > 0 && header.event.size > 0;
    fw_slice frame = fw_perf_frame_among_columns(header.rest);
    if (!is_whole && !fw_perf_is_plainly_frame(frame))
        return;
    weigh(seen, ONE_LINE_SAMPLE, fw_perf_header_shape(&header), true);
    /* A table's first column is flush left, and perf's flush right. */
    bool is_aligned = line.data[0] == ' ' || header.comm.size == 0 || header.tid.size > 0 ||
                      header.time.size > 0 || header.event.size > 0 || fw_slice_ends(frame, ")");
    seen->telling += is_whole || (is_aligned && is_telling_frame(line, frame));
}

static void survey_frames(fw_perf_survey *survey, fw_slice text)
{
    enum {
        ENOUGH = 200 /* lines of frames */
    };
    bool has_modules = false;
    bool has_sources = false;
    bool after_frame = false;
    fw_slice line;
    for (size_t frames = 0; frames < ENOUGH && fw_slice_next_line(&text, &line);) {
        fw_perf_frame frame;
        has_sources |= after_frame && fw_perf_is_indented_as_source(line);
        after_frame = fw_slice_starts(line, "\t") && fw_perf_frame_parse(line, &frame);
        has_modules |= after_frame && frame.module.size > 0;
        survey->is_tabbed |= after_frame;
        frames += after_frame;
    }
    survey->is_inlined_bare = has_modules && has_sources;
}

enum {
    SHORT_BANNER = 20,   /* lines; under more, only a sample that is beyond doubt counts */
    LINES_PER_FRAME = 3, /* at most: a header, the frame and its source line */
};

/* A file cut out of a longer one may open with loose frames, so a later, clearer sample decides. */
static evidence weigh_lines(fw_head head)
{
    evidence seen = {0};
    fw_slice text = fw_head_lines(head);
    for (fw_slice line; !seen.is_proven && fw_slice_next_line(&text, &line);) {
        if (seen.strength > NOTHING && fw_perf_is_listing(line))
            continue;
        if (line.size == 0 || fw_perf_is_remark(line) ||
            (seen.strength > NOTHING && fw_perf_is_later_columns(line))) {
            seen.after_blank = true;
            continue;
        }
        if (is_chained_frame(line))
            weigh_frame(&seen, line);
        else
            weigh_header(&seen, line);
        seen.after_blank = false;
        if (seen.strength > NOTHING)
            seen.lines++;
        else if (seen.banner++ == SHORT_BANNER && !memchr(text.data, '\t', text.size))
            break; /* no call chain follows */
    }
    return seen;
}

fw_perf_survey fw_perf_survey_of(fw_head head)
{
    evidence seen = weigh_lines(head);
    if (seen.banner > SHORT_BANNER && !seen.is_proven)
        return (fw_perf_survey){.verdict = FW_NO};
    if (seen.strength == NOTHING)
        seen.survey.verdict = seen.banner > 0 && head.bytes.size >> 20 ? FW_NO : FW_NEED_MORE;
    else if (seen.is_proven || seen.telling * LINES_PER_FRAME >= seen.lines)
        seen.survey.verdict = FW_YES;
    if (!seen.survey.is_one_line && seen.strength > NOTHING)
        survey_frames(&seen.survey, fw_head_lines(head));
    return seen.survey;
}
