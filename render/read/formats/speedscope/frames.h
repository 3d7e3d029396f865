/* The table of frames that a speedscope file's profiles share. */
#pragma once

#include "read/reader/reader.h"
#include "read/syntax/json/cursor.h"

typedef struct fw_ss_frames fw_ss_frames;

#define FW_SS_NO_INDEX UINT32_MAX

/* Takes an index into the table. FW_SS_NO_INDEX if it is absent, negative or fractional. */
uint32_t fw_ss_read_index(fw_json *json);

fw_ss_frames *fw_ss_frames_new(fw_reader *reader);

/* Reads the value of "shared". */
void fw_ss_frames_read(fw_ss_frames *frames, fw_json *json);
size_t fw_ss_frames_count(const fw_ss_frames *frames);

/* Tidies the names if they are as early Daml wrote them, and tells whether they were. */
bool fw_ss_frames_tidy_daml(fw_ss_frames *frames);

/* A frame's line may be where it ran, or where its function is defined. This decides which. */
void fw_ss_frames_settle_lines(fw_ss_frames *frames, const char *exporter);

/* The reader's frame for an index. One that is not in the table gets a stand-in. */
fw_frame_id fw_ss_frames_get(fw_ss_frames *frames, uint32_t index);
