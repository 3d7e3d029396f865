/* The lines that name functions and give their costs, and the tree that is made of them. */
#pragma once

#include "read/formats/callgrind/header.h"

typedef struct fw_callgrind_body fw_callgrind_body;

/* The header must outlive it, and may change between lines. */
fw_callgrind_body *fw_callgrind_body_new(fw_callgrind_header *header);

/* False if the line, which must not be empty, is not of this kind or is malformed. */
bool fw_callgrind_body_read(fw_callgrind_body *body, fw_slice line);

/* What follows is another run's, with ids of its own. */
void fw_callgrind_body_restart(fw_callgrind_body *body);

/* Whether the last line announced a call, whose costs have yet to come. */
bool fw_callgrind_body_is_in_call(const fw_callgrind_body *body);

/* Fills the profile. */
void fw_callgrind_body_finish(fw_callgrind_body *body, bool is_cut);
