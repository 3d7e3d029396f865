/* The printable forms that a frame's label can take, longest first. */
#pragma once

#include "model/frames.h"

typedef struct fw_forms fw_forms;

fw_forms *fw_forms_new(fw_pool *pool, const fw_frames *frames);

/*
 * The ladder of the frame's name, after a form with its place if only that tells it from another
 * function. The list ends in a last resort, which is shown without any state, and then in NULL.
 */
char *const *fw_forms_of(fw_forms *forms, fw_frame_id id);

/* The same without changing `forms`: a new list is left in `made`, for the caller to free. */
char *const *fw_forms_peek(const fw_forms *forms, fw_frame_id id, char ***made);
