/* The names in a file, as numbers, and its way of shortening them: "(12) main", later "(12)". */
#pragma once

#include "read/reader/reader.h"

/* Equal texts have one number, whatever their ids. 0 is the empty text. */
typedef uint32_t fw_callgrind_name;

/* Each has ids of its own. */
typedef enum fw_callgrind_space {
    FW_CALLGRIND_OBJECTS,
    FW_CALLGRIND_FILES,
    FW_CALLGRIND_FUNCTIONS,
    FW_CALLGRIND_SPACES,
} fw_callgrind_space;

typedef struct fw_callgrind_names fw_callgrind_names;

fw_callgrind_names *fw_callgrind_names_new(fw_reader *reader);

/* The name in what follows "fn=" or the like. If that gives it an id, the id is kept. */
fw_callgrind_name fw_callgrind_names_read(fw_callgrind_names *names, fw_callgrind_space space,
                                          fw_slice value);
void fw_callgrind_names_forget_ids(fw_callgrind_names *names);

/* As in the file: not repaired. */
fw_slice fw_callgrind_names_text(const fw_callgrind_names *names, fw_callgrind_name name);
