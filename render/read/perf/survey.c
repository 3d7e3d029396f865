#include "read/perf/survey.h"

#include "read/perf/frame.h"
#include "read/perf/header.h"

bool fw_perf_is_remark(fw_slice line)
{
    fw_slice_strip_prefix(&line, FW_BYTE_ORDER_MARK);
    if (!fw_slice_starts(line, "#"))
        return fw_slice_find(line, "PERF_RECORD_") != NULL;
    /* A thread may be called "#worker". */
    return fw_slice_starts(line, "# ") || !fw_perf_header_parse(line).has_time;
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
    return fw_perf_header_parse(fw_slice_head(line, 256));
}

static bool is_chained_frame(fw_slice line)
{
    fw_perf_header header = glance_at(line);
    bool is_header = fw_perf_header_is_certain(&header) || header.rest.size > 0;
    bool is_set_off = g_ascii_isspace(line.data[0]) || fw_slice_ends(line, ")");
    return (line.data[0] == '\t' || (!is_header && is_set_off)) && fw_perf_is_plainly_frame(line);
}

typedef struct evidence {
    fw_perf_survey survey;
    int strength;
} evidence;

static void weigh(evidence *best, int strength, unsigned shape, bool is_one_line)
{
    if (strength > best->strength)
        *best = (evidence){{FW_YES, shape, is_one_line}, strength};
}

/* A file cut out of a longer one may open with loose frames, so a later, clearer sample decides. */
fw_perf_survey fw_perf_survey_of(fw_head head)
{
    enum {
        FRAMES_ALONE = 1,
        ONE_LINE_SAMPLE,
        WEAK_HEADER,
        CERTAIN_HEADER,
        LONGEST_BANNER = 20,
    };
    evidence best = {0};
    fw_perf_header header = {0};
    size_t others = 0;
    bool after_blank = false;
    fw_slice text = fw_head_lines(head);

    for (fw_slice line; best.strength < CERTAIN_HEADER && fw_slice_next_line(&text, &line);) {
        if (line.size == 0 || fw_perf_is_remark(line)) {
            after_blank = true;
            continue;
        }
        if (!is_chained_frame(line)) {
            header = glance_at(line);
            bool is_whole = header.has_time && header.tid.size > 0 && header.event.size > 0;
            if (is_whole || fw_perf_is_plainly_frame(header.rest))
                weigh(&best, ONE_LINE_SAMPLE, fw_perf_header_shape(&header), true);
            if (best.strength == 0 && ++others > LONGEST_BANNER)
                return (fw_perf_survey){FW_NO, 0, false};
        } else if (fw_perf_header_is_certain(&header)) {
            weigh(&best, CERTAIN_HEADER, fw_perf_header_shape(&header), false);
        } else if (best.strength != FRAMES_ALONE && !after_blank && fw_perf_header_shape(&header)) {
            weigh(&best, WEAK_HEADER, fw_perf_header_shape(&header), false);
        } else {
            weigh(&best, FRAMES_ALONE, 0, false);
        }
        after_blank = false;
    }
    if (best.strength == 0)
        best.survey.verdict = others > 0 && head.bytes.size >> 20 ? FW_NO : FW_NEED_MORE;
    return best.survey;
}
