/*
 * What a format's reader is given: an input, an empty profile to fill, and help with both. The rest
 * of this folder is further help, with threads, stacks and units.
 */
#pragma once

#include "model/line_shares.h"
#include "read/syntax/cache.h"
#include "read/syntax/lines.h"

/* The start of an input, not yet consumed. */
typedef struct fw_head {
    fw_slice bytes;
    bool is_all; /* nothing follows */
} fw_head;

#define FW_FIRST_LOOK ((size_t)64 << 10)

/* For a format that shows itself early, however far detection goes on. */
static inline fw_slice fw_head_start(fw_head head)
{
    return fw_slice_head(head.bytes, FW_FIRST_LOOK);
}

/* The head's whole lines. */
fw_slice fw_head_lines(fw_head head);

/* Whether threads get root frames when the options do not say. */
typedef enum fw_thread_roots {
    FW_ROOTS_ALWAYS,
    FW_ROOTS_IF_SEVERAL,
    FW_ROOTS_NEVER,
} fw_thread_roots;

typedef struct fw_reader {
    const fw_read_settings *settings;
    fw_log *log;
    fw_head head; /* what detection saw. Valid until the source next reads */
    fw_lines lines;
    fw_profile *profile;
    fw_pool *pool;               /* for all that the format needs until its `read` returns */
    GStringChunk *texts;         /* in the pool */
    fw_cache *frames_met;        /* for fw_reader_frame(); or NULL */
    fw_line_shares *line_shares; /* or NULL. In the pool, and applied once any range is cut */
    bool has_scripts;            /* its frames have V8's positions, to which source maps apply */
    fw_thread_roots thread_roots;
    bool may_be_empty; /* the input is whole, so that having no samples is no fault among others */
    bool has_labels;   /* the format has them, and its reader has applied --label */
    bool has_repaired, has_cut; /* some name, and has warned of it: once is enough */
} fw_reader;

/*
 * `raw` as valid UTF-8 within the limit on names, with a warning if that changed it, and with its
 * URLs redacted unless the options forbid it. All text that a profile keeps must come through here.
 */
char *fw_reader_text(fw_reader *reader, fw_slice raw);

/* The same, kept once in the pool however often it comes. */
const char *fw_reader_keep(fw_reader *reader, fw_slice raw);

/* As fw_reader_text(), and demangled unless names are to stay raw. The caller frees both. */
char *fw_reader_name(fw_reader *reader, fw_slice raw);

/* A frame in the input's own words. Any part may be missing. */
typedef struct fw_frame_words {
    fw_slice name, file, module;
    int line, sampled_line; /* the second is kept only if lines are */
    fw_kind kind;
    fw_state state;
    bool by_line;
} fw_frame_words;

/* Adds that frame as it is spelled, or "[unknown]". One that was met before is found quickly. */
fw_frame_id fw_reader_frame(fw_reader *reader, fw_frame_words words);

/* `weight`; or 0, as a repair, if it is negative or no usable number. */
double fw_reader_weight(fw_reader *reader, double weight);

/* Makes sure of a metric of time or the like, and of "samples" as its companion. */
int fw_reader_sampled_metric(fw_reader *reader, const char *name, fw_unit unit);

/* For a named thread with an id. Ids multiply the tree, so they are kept only on request. */
bool fw_reader_keeps_thread_id(fw_reader *reader);

/* Lines multiply the tree too. */
static inline bool fw_reader_keeps_lines(const fw_reader *reader)
{
    return reader->settings->lines != FW_UNUSED;
}

/* The node at the root of a thread's stacks. The id, which may be empty, is kept if asked for. */
fw_node_id fw_reader_thread(fw_reader *reader, fw_slice name, fw_slice id);
/* Only its frame; FW_ROOT_FRAME if it has neither name nor id. */
fw_frame_id fw_reader_thread_frame(fw_reader *reader, fw_slice name, fw_slice id);

/* The child of `parent` for a frame that is no code but a remark, such as FW_NO_STACK. */
fw_node_id fw_reader_remark(fw_reader *reader, fw_node_id parent, const char *remark);

/*
 * A new track of the profile's, one for each thread id. NULL if no output needs the order of time.
 * All tracks of an input are on one clock, in nanoseconds or, where there is only order, in counts.
 * All weight that goes into the tree must be charged to a track too.
 */
fw_track *fw_reader_track(fw_reader *reader, const char *thread, fw_unit unit);

/* Whether tracks are kept; and whether the outputs need them whatever they cost. */
bool fw_reader_keeps_order(const fw_reader *reader);
bool fw_reader_needs_order(const fw_reader *reader);

/* These log a failure past a limit, and return false. Check the size after each stack. */
bool fw_reader_check_depth(fw_reader *reader, size_t depth);
bool fw_reader_check_size_of(fw_reader *reader, const fw_profile *profile); /* such as a draft */

static inline bool fw_reader_check_size(fw_reader *reader)
{
    return fw_reader_check_size_of(reader, reader->profile);
}
