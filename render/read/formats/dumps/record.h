/*
 * One entry of a tracer's aggregation: some stacks, some plain keys and a value.
 *
 * Nothing says which stack is the kernel's, and most of its frames could be anybody's. So a frame
 * is a draft until its record ends, and one frame that is plainly the kernel's speaks for its
 * stack.
 */
#pragma once

#include "read/reader/stack.h"
#include "read/symbols/native_frame.h"
#include "read/syntax/cache.h"

/* Gives FW_KIND_KERNEL only to a frame that cannot be anything else. */
typedef fw_native fw_record_parse_fn(fw_slice text);

typedef struct fw_record {
    fw_record_parse_fn *parse;
    fw_frames drafts;
    fw_cache *texts; /* from a frame's text to its draft */
    GArray *finals;  /* fw_frame_id: for each draft, its frame in user space and in the kernel */

    GString *keys;
    fw_stack stack;
    GArray *ends; /* size_t: the depth of `stack` at the end of each that was not empty */
} fw_record;

fw_record fw_record_new(fw_reader *reader, fw_record_parse_fn *parse);

void fw_record_add_frame(fw_record *record, fw_slice text, bool is_inlined);
void fw_record_end_stack(fw_record *record);

/* Whether earlier records had the frame at this position, and only in the kernel's stacks. */
bool fw_record_was_only_in_kernel(const fw_record *record, size_t position);

/* The keys together name the record's thread: they are mostly a command and its ids. */
void fw_record_add_key(fw_record *record, fw_slice key);

/* Each of these leaves the record empty for the next. */
void fw_record_count(fw_record *record, int column, double weight);
void fw_record_discard(fw_record *record);
