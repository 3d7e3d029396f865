/* One entry of a stack. */
#pragma once

#include "base/kind.h"

/* How a frame's code ran. */
typedef enum fw_state {
    FW_STATE_NONE,
    FW_STATE_INTERPRETED,
    FW_STATE_BASELINE,
    FW_STATE_OPTIMIZED,
    FW_STATE_INLINED,
    FW_STATE_COUNT,
} fw_state;

/* In a frame that comes from a profile, no string is NULL: what is unknown is "" or 0. */
typedef struct fw_frame {
    const char *name;
    const char *file;
    const char *module;       /* the binary or library, without its folder */
    const char *thread;       /* of a thread frame: the thread's name, without any id */
    const char *sampled_file; /* of the sampled line, if that is not `file` */
    const char *minified;     /* if a source map has named it: what the profile had, "s 1:167" */
    int line, column;         /* where the function is defined */
    int sampled_line;         /* the line that was running, or making a call */
    bool is_line;             /* it stands for that line alone, as if each line were a function */
    bool by_line; /* the name does not tell this function from others in its file; the place does */
    bool is_implied; /* of a thread frame: it shows only if --threads asks for it */
    fw_kind kind;
    fw_state state;
} fw_frame;

#define FW_LONGEST_MINIFIED 2 /* characters of a name that a minifier made */

/* The frame that takes weight with no stack to go to. */
#define FW_NO_STACK "[no stack]"

static inline const char *fw_frame_sampled_file(const fw_frame *frame)
{
    return *frame->sampled_file ? frame->sampled_file : frame->file;
}

/* The place to show for it: its line if it is one, or else where its function is defined. */
static inline const char *fw_frame_file(const fw_frame *frame)
{
    return frame->is_line ? fw_frame_sampled_file(frame) : frame->file;
}

static inline int fw_frame_line(const fw_frame *frame)
{
    return frame->is_line ? frame->sampled_line : frame->line;
}

/* The frame of its function, at no line in particular. */
static inline fw_frame fw_frame_without_line(fw_frame frame)
{
    frame.sampled_file = "";
    frame.sampled_line = 0;
    frame.is_line = false;
    return frame;
}

/* A total order, by name first, that does not depend on the order of input. */
int fw_frame_compare(const fw_frame *a, const fw_frame *b);

/* The one key for "the same function": name and file; its place if `by_line`; its line if one. */
bool fw_frame_same_function(const fw_frame *a, const fw_frame *b);

/* Takes from the place of `shared` what a namesake has otherwise. */
void fw_frame_keep_shared(fw_frame *shared, const fw_frame *frame);

/* "shop.cpp:23", "shop.cpp" or "". The caller frees it. */
char *fw_frame_location(const fw_frame *frame);
/* The same without folders. */
char *fw_frame_short_location(const fw_frame *frame);

/* "optimized" and so on; "" for FW_STATE_NONE. */
const char *fw_state_name(fw_state state);
/* The reverse; FW_STATE_NONE for any other word. */
fw_state fw_state_named(fw_slice name);
