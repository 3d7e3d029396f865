// Boost's source is compiled in, under a name that cannot clash with a host program's own copy.
#define json fw_boost_json
#define BOOST_JSON_NO_LIB
#define BOOST_CONTAINER_NO_LIB
#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/src.hpp>

#include "read/syntax/json/tokenizer.h"

namespace
{

using boost::json::string_view;
using boost::system::error_code;

constexpr size_t DEEPEST = 64;
constexpr int64_t LARGEST_SMALL = 999999999;

struct handler {
    static constexpr size_t max_object_size = SIZE_MAX, max_array_size = SIZE_MAX,
                            max_key_size = SIZE_MAX, max_string_size = SIZE_MAX;

    fw_json_tokens *tokens;
    GString *parts;
    string_view chunk;
    uint32_t end;

    bool add(fw_json_type type, string_view text = "", int small = -1)
    {
        tokens->queue[tokens->count++] = {text.data(), uint32_t(text.size()), type, small, end};
        return true;
    }

    G_GNUC_NO_INLINE bool add_part(string_view text)
    {
        g_string_append_len(parts, text.data(), gssize(text.size()));
        return true;
    }

    G_GNUC_NO_INLINE bool add_copy(fw_json_type type, string_view text, int small)
    {
        add_part(text);
        text = {g_string_chunk_insert_len(tokens->copies, parts->str, gssize(parts->len)),
                parts->len};
        tokens->has_copies = true;
        g_string_truncate(parts, 0);
        return add(type, text, small);
    }

    // Most texts lie in the chunk as they are, and so need no copy.
    bool add_text(fw_json_type type, string_view text, int small = -1)
    {
        size_t start = uintptr_t(text.data()) - uintptr_t(chunk.data());
        if (G_UNLIKELY(parts->len > 0 || start >= chunk.size()))
            return add_copy(type, text, small);
        end = uint32_t(start + text.size() + (type != FW_JSON_NUMBER));
        return add(type, text, small);
    }

    bool open(fw_json_type type)
    {
        tokens->containers[tokens->depth++] = uint8_t(type);
        return add(type);
    }

    bool close()
    {
        tokens->depth--;
        return add(FW_JSON_CLOSE);
    }

    // clang-format off
    bool on_document_begin(error_code &) { return true; }
    bool on_document_end(error_code &) { return true; }
    bool on_object_begin(error_code &) { return open(FW_JSON_OBJECT); }
    bool on_array_begin(error_code &) { return open(FW_JSON_ARRAY); }
    bool on_object_end(size_t, error_code &) { return close(); }
    bool on_array_end(size_t, error_code &) { return close(); }
    bool on_key_part(string_view s, size_t, error_code &) { return add_part(s); }
    bool on_string_part(string_view s, size_t, error_code &) { return add_part(s); }
    bool on_number_part(string_view s, error_code &) { return add_part(s); }
    bool on_key(string_view s, size_t, error_code &) { return add_text(FW_JSON_KEY, s); }
    bool on_string(string_view s, size_t, error_code &) { return add_text(FW_JSON_STRING, s); }
    bool on_uint64(uint64_t, string_view s, error_code &) { return add_text(FW_JSON_NUMBER, s); }
    bool on_double(double, string_view s, error_code &) { return add_text(FW_JSON_NUMBER, s); }
    bool on_bool(bool b, error_code &) { return add(FW_JSON_BOOLEAN, b ? "true" : "false"); }
    bool on_null(error_code &) { return add(FW_JSON_NULL); }
    bool on_comment_part(string_view, error_code &) { return true; }
    bool on_comment(string_view, error_code &) { return true; }
    // clang-format on

    bool on_int64(int64_t number, string_view text, error_code &)
    {
        return add_text(FW_JSON_NUMBER, text,
                        number >= 0 && number <= LARGEST_SMALL ? int(number) : -1);
    }
};

} // namespace

struct fw_tokenizer {
    boost::json::basic_parser<handler> parser;
};

fw_tokenizer *fw_tokenizer_new(fw_json_tokens *tokens)
{
    boost::json::parse_options options;
    options.max_depth = DEEPEST;
    options.allow_trailing_commas = true;
    options.allow_invalid_utf8 = true; // readers repair what they keep
    return new fw_tokenizer{
        boost::json::basic_parser<handler>(options, handler{tokens, g_string_new(nullptr), {}, 0})};
}

void fw_tokenizer_free(fw_tokenizer *tokenizer)
{
    if (tokenizer)
        g_string_free(tokenizer->parser.handler().parts, TRUE);
    delete tokenizer;
}

void fw_tokenizer_reset(fw_tokenizer *tokenizer)
{
    tokenizer->parser.reset();
    g_string_truncate(tokenizer->parser.handler().parts, 0);
}

fw_tokenizer_stop fw_tokenizer_feed(fw_tokenizer *tokenizer, const char *chunk, size_t *size)
{
    auto &parser = tokenizer->parser;
    parser.handler().chunk = {chunk, *size};
    parser.handler().end = 0;
    error_code error;
    *size = parser.write_some(true, chunk, *size, error);
    if (!error)
        return parser.done() ? FW_STOP_COMPLETE : FW_STOP_AT_END;
    if (error == boost::json::error::too_deep)
        return FW_STOP_AT_DEPTH;
    return error == boost::json::error::exponent_overflow ? FW_STOP_AT_NUMBER : FW_STOP_AT_FAULT;
}
