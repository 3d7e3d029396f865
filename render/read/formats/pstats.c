/*
 * What cProfile, profile, yappi and Python's sampler save. It maps each function to its figures and
 * to those of its calls from each caller.
 */
#include "read/reader/format.h"
#include "read/reader/graph.h"
#include "read/syntax/keys.h"
#include "read/syntax/value.h"

#include <math.h>

enum {
    TIME, /* the columns */
    COUNT,
};

/* The items of an entry. A link has the first four, with its counts the other way round. */
enum {
    OUTERMOST,
    ALL,
    SELF,
    CUMULATIVE,
    CALLERS,
};

typedef struct pstats {
    fw_reader *reader;
    fw_call_graph graph;
    fw_keys *keys;
    bool is_sampled; /* its counts are samples, and its lines those that ran */
} pstats;

/* A key is (file, line, name). */
static fw_frame_id add_frame(const pstats *p, fw_value key)
{
    fw_slice file = fw_value_text(fw_value_at(key, 0));
    int line = fw_value_int(fw_value_at(key, 1));
    bool is_builtin = line == 0 && !fw_slice_ends(file, ".py") && !fw_slice_starts(file, "<");
    fw_frame_words words = {fw_value_text(fw_value_at(key, 2)), .by_line = true,
                            .kind = is_builtin ? FW_KIND_BUILTIN : FW_KIND_PYTHON};
    if (!is_builtin)
        words.file = file;
    else if (!fw_slice_is(file, "~"))
        words.module = file;
    *(p->is_sampled ? &words.sampled_line : &words.line) = line;
    return fw_reader_frame(p->reader, words);
}

static uint32_t function_of(pstats *p, fw_value key)
{
    int line = fw_value_int(fw_value_at(key, 1));
    uint64_t file = fw_fingerprint_of(fw_value_text(fw_value_at(key, 0)), 0).low;
    fw_fingerprint whole = fw_fingerprint_of(fw_value_text(fw_value_at(key, 2)), file);
    const uint64_t identity[] = {whole.low, whole.high, (uint64_t)line};
    uint32_t function = fw_keys_add(p->keys, 0, FW_SLICE_OF_ARRAY(identity));
    fw_call_graph_define(&p->graph, function, add_frame(p, key));
    return function;
}

/* A calibrated `profile` gives some times below 0. */
static double nanoseconds(const pstats *p, fw_value seconds)
{
    double time = fw_value_number(seconds) * 1e9;
    return time < 0 ? 0 : round(fw_reader_weight(p->reader, time));
}

/* yappi swaps the two counts. */
static double count_of(const pstats *p, fw_value figures)
{
    if (figures.type != FW_VALUE_LIST)
        return fw_reader_weight(p->reader, fw_value_number(figures));
    return fw_reader_weight(p->reader, fmax(fw_value_number(fw_value_at(figures, OUTERMOST)),
                                            fw_value_number(fw_value_at(figures, ALL))));
}

static void add_link(pstats *p, uint32_t caller, uint32_t callee, double time, double count)
{
    fw_call_graph_weigh(&p->graph, caller, callee, TIME, time);
    fw_call_graph_weigh(&p->graph, caller, callee, COUNT, count);
}

/* Calls that no link accounts for came from outside. Among them is the script's own `exec`. */
static void add_entry(pstats *p, fw_value key, fw_value entry)
{
    uint32_t function = function_of(p, key);
    double count = count_of(p, entry);
    double total = nanoseconds(p, fw_value_at(entry, CUMULATIVE));
    *fw_call_graph_self(&p->graph, function, TIME) += nanoseconds(p, fw_value_at(entry, SELF));
    *fw_call_graph_self(&p->graph, function, COUNT) +=
        p->is_sampled ? count_of(p, fw_value_at(entry, OUTERMOST)) : count;

    double each = count >= 1 ? total / count : 0;
    fw_value callers = fw_value_at(entry, CALLERS);
    FW_VALUE_EACH_PAIR (callers, link) {
        double calls = count_of(p, link[1]);
        double time = link[1].type == FW_VALUE_LIST
                          ? nanoseconds(p, fw_value_at(link[1], CUMULATIVE))
                          : calls * each;
        uint32_t caller = function_of(p, link[0]);
        add_link(p, caller, function, time, calls);
        count -= calls;
        total -= caller == function ? 0 : time;
    }
    if (count > 0)
        add_link(p, FW_OUTSIDE, function, total > 0 ? total : count * each, count);
}

static void read_pstats(fw_reader *reader)
{
    fw_value entries = fw_value_read_python(reader->pool, reader->lines.source);
    pstats p = {reader, .keys = fw_keys_new(reader->pool)};
    FW_VALUE_EACH_PAIR (entries, entry)
        p.is_sampled |= fw_slice_is(fw_value_text(fw_value_at(entry[0], 0)), "__sampled__");
    if (p.is_sampled) {
        fw_reader_sampled_metric(reader, "time", FW_UNIT_NANOSECONDS);
    } else {
        fw_profile_ensure_metric(reader->profile, "time", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT);
        fw_profile_ensure_metric(reader->profile, "calls", FW_UNIT_COUNT, FW_ROLE_CALLS);
    }
    p.graph = fw_reader_call_graph(reader);
    FW_VALUE_EACH_PAIR (entries, entry)
        if (fw_value_length(entry[0]) == 3 && fw_value_length(entry[1]) > CUMULATIVE)
            add_entry(&p, entry[0], entry[1]);
    fw_reader_unfold(reader, &p.graph);
    fw_value_expect_end(reader->lines.source);
}

/* A map whose first key is a tuple: of three that starts with a string, or the sampler's mark. */
static fw_recognition probe(fw_head head)
{
    char start[7] = {0};
    for (size_t i = 0; i < MIN(sizeof start, head.bytes.size); i++)
        start[i] = (char)(head.bytes.data[i] & 0x7f);
    bool is_new = start[1] == ')' && (start[2] == 3 || start[2] == 1);
    bool is_old = start[1] == '(' && start[2] == 3 && !start[3] && !start[4] && !start[5];
    char first = start[is_new ? 3 : 6];
    return fw_slice_is(head.bytes, "\xfb"
                                   "0") ||
                   (start[0] == '{' && (is_new || is_old) && first && strchr("zZutaAs", first))
               ? FW_YES
               : FW_NO;
}

const fw_format fw_format_pstats = {"pstats", read_pstats, probe, .is_binary = true};
