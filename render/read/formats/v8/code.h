/* A piece of code that a tick may land in. Most never see one, so the frame is made on demand. */
#pragma once

#include "read/reader/reader.h"

typedef enum fw_v8_origin {
    FW_V8_FUNCTION,  /* compiled from JavaScript or WebAssembly */
    FW_V8_GENERATED, /* a builtin, a stub, a regular expression and so on */
    FW_V8_SYMBOL,    /* a C++ function */
    FW_V8_LIBRARY,   /* somewhere in a binary */
} fw_v8_origin;

typedef struct fw_v8_code fw_v8_code;

/* `type`, such as "Builtin", matters only for generated code, and `state` only for a function. */
fw_v8_code *fw_v8_code_new(fw_v8_origin origin, fw_slice type, fw_slice name, fw_state state);
fw_v8_code *fw_v8_code_ref(fw_v8_code *code);
/* Accepts NULL. */
void fw_v8_code_unref(gpointer code);

fw_frame_id fw_v8_code_frame(fw_v8_code *code, fw_reader *reader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_v8_code, fw_v8_code_unref)
