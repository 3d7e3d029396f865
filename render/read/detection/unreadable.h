#pragma once

#include "read/reader/reader.h"

/* If the input is of a kind that is recognised but not read: what it is and what to do. Or NULL. */
const char *fw_unreadable_by_signature(fw_head head);
/* The same for what is no binary format that is read, and so would be taken for text. */
const char *fw_unreadable_text(fw_head head);

/* The same for JSON, which is known by a mark (see json/search.h). The list ends in a NULL mark. */
typedef struct fw_unreadable_json {
    const char *mark;
    const char *refusal;
} fw_unreadable_json;

extern const fw_unreadable_json fw_unreadable_jsons[];
