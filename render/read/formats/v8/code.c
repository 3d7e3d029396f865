#include "read/formats/v8/code.h"

#include "model/names/symbol.h"
#include "read/symbols/script_frame.h"

struct fw_v8_code {
    fw_v8_origin origin;
    fw_state state;
    fw_frame_id frame; /* FW_ROOT_FRAME until it is asked for */
    size_t size;
    char name[];
};

static void append(fw_v8_code *code, fw_slice text)
{
    if (text.size > 0)
        memcpy(code->name + code->size, text.data, text.size);
    code->size += text.size;
}

fw_v8_code *fw_v8_code_new(fw_v8_origin origin, fw_slice type, fw_slice name, fw_state state)
{
    /* As Node's own report has it: "Builtin: ArrayMap". A bare "Add" or "x" would mislead. */
    fw_slice prefix = origin == FW_V8_GENERATED ? type : (fw_slice){0};
    fw_slice colon = fw_slice_of(prefix.size > 0 && name.size > 0 ? ": " : "");
    fw_v8_code *code = g_rc_box_alloc0(sizeof *code + prefix.size + colon.size + name.size);
    code->origin = origin;
    code->state = state;
    append(code, prefix);
    append(code, colon);
    append(code, name);
    return code;
}

fw_v8_code *fw_v8_code_ref(fw_v8_code *code)
{
    return g_rc_box_acquire(code);
}

void fw_v8_code_unref(gpointer code)
{
    if (code)
        g_rc_box_release(code);
}

static fw_frame_id add_frame(fw_reader *reader, fw_slice text, fw_kind kind)
{
    if (text.size == 0)
        return fw_script_unknown_frame(reader);
    g_autofree char *name = fw_reader_name(reader, text);
    return fw_frames_add(&reader->profile->frames, (fw_frame){.name = name, .kind = kind});
}

static fw_frame_id add_symbol(fw_reader *reader, fw_slice symbol)
{
    const char *version = fw_slice_find(symbol, "@");
    g_autofree char *signature =
        fw_reader_text(reader, version ? fw_slice_between(symbol.data, version) : symbol);
    g_autofree char *name = fw_symbol_name(signature);

    /* Arguments do not count: much of Node's own C++ takes V8's types. */
    fw_kind kind = strstr(name, "v8::internal::") ? FW_KIND_V8 : FW_KIND_CPP;
    return add_frame(reader, reader->settings->raw_names ? symbol : fw_slice_of(name), kind);
}

static fw_frame_id make_frame(const fw_v8_code *code, fw_reader *reader)
{
    fw_slice name = {code->name, code->size};
    switch (code->origin) {
    case FW_V8_FUNCTION:
        return fw_script_frame(reader, name, code->state);
    case FW_V8_GENERATED:
        return add_frame(reader, name,
                         fw_slice_starts(name, FW_SCRIPT_REGEXP) ? FW_KIND_REGEXP : FW_KIND_V8);
    case FW_V8_SYMBOL:
        return add_symbol(reader, name);
    default:
        return add_frame(reader, name, FW_KIND_CPP);
    }
}

fw_frame_id fw_v8_code_frame(fw_v8_code *code, fw_reader *reader)
{
    if (code->frame == FW_ROOT_FRAME)
        code->frame = make_frame(code, reader);
    return code->frame;
}
