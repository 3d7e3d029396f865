#include "read/formats/perf/stack.h"

#include "read/formats/perf/frame.h"
#include "read/syntax/numbers.h"

/*
 * A line's meaning, as the memos hold it. Usually it is just the frame's id. With EXPANDS, it is
 * the position in `expansions` of a count and that many ids.
 */
#define EXPANDS ((uint32_t)1 << 31)
#define INLINED ((uint32_t)1 << 30) /* the line says "(inlined)" */
#define FLAGS (EXPANDS | INLINED)

enum {
    RUN = 32 /* lines whose lookups overlap */
};

fw_perf_stack fw_perf_stack_new(fw_reader *reader)
{
    return (fw_perf_stack){
        .held = fw_stack_new(reader),
        .lines = fw_cache_new(reader->pool),
        .symbols = fw_cache_new(reader->pool),
        .places = fw_cache_new(reader->pool),
        .expansions = fw_pool_array(reader->pool, sizeof(uint32_t)),
    };
}

void fw_perf_stack_reset(fw_perf_stack *stack, bool in_java)
{
    stack->in_java = in_java;
    stack->held.depth = 0;
    stack->inlined = 0;
}

static uint32_t add_frames(fw_perf_stack *stack, const fw_perf_frame *frame)
{
    uint32_t at = stack->expansions->len;
    g_array_set_size(stack->expansions, at + 1);
    fw_perf_frame_add(stack->held.reader, frame, stack->in_java, stack->expansions);
    uint32_t *words = &g_array_index(stack->expansions, uint32_t, at);
    words[0] = stack->expansions->len - at - 1;
    if (words[0] > 1)
        return at | EXPANDS;

    uint32_t meaning = words[1] | (frame->is_inlined ? INLINED : 0);
    g_array_set_size(stack->expansions, at);
    return meaning;
}

/* 0 if the line is no frame. */
static uint32_t learn(fw_perf_stack *stack, fw_slice line, fw_fingerprint line_print)
{
    fw_perf_frame frame;
    if (!fw_perf_frame_parse(line, &frame))
        return 0;
    stack->has_modules |= frame.module.size > 0;
    frame.is_inlined |= stack->is_inlined_bare && frame.module.size == 0;

    uint64_t context = stack->in_java | frame.is_inlined << 1 | frame.is_high << 2;
    fw_fingerprint fingerprint =
        fw_fingerprint_of(frame.symbol, fw_fingerprint_of(frame.module, context).low);
    uint32_t meaning = fw_cache_find(stack->symbols, fingerprint);
    if (meaning == 0) {
        meaning = add_frames(stack, &frame);
        fw_cache_add(stack->symbols, fingerprint, meaning);
    }
    fw_cache_add(stack->lines, line_print, meaning);
    return meaning;
}

/* perf names no module for inlined code, but the frame that shares its address does. */
static void place_inlined(fw_perf_stack *stack, fw_frame_id host)
{
    fw_frames *frames = &stack->held.reader->profile->frames;
    for (size_t i = stack->held.depth - MIN(stack->inlined, stack->held.depth);
         i < stack->held.depth; i++) {
        fw_frame frame = *fw_frames_get(frames, stack->held.frames[i]);
        frame.module = fw_frames_get(frames, host)->module;
        frame.kind = fw_frames_get(frames, host)->kind;
        stack->held.frames[i] = fw_frames_add(frames, frame);
    }
    stack->inlined = 0;
}

static void push_unusual(fw_perf_stack *stack, fw_slice line, uint32_t meaning)
{
    uint64_t address = fw_fingerprint_of(fw_slice_next_word(&line), 0).low;
    if (address != stack->inlined_at || meaning & EXPANDS)
        stack->inlined = 0;
    stack->inlined_at = address;

    if (meaning & EXPANDS) {
        const uint32_t *words = &g_array_index(stack->expansions, uint32_t, meaning & ~FLAGS);
        for (uint32_t i = 1; i <= words[0]; i++)
            fw_stack_push(&stack->held, words[i]);
        return;
    }
    if (meaning & INLINED)
        stack->inlined++;
    else
        place_inlined(stack, meaning);
    fw_stack_push(&stack->held, meaning & ~FLAGS);
}

static inline bool push(fw_perf_stack *stack, fw_slice line, fw_fingerprint fingerprint)
{
    uint32_t meaning = fw_cache_find(stack->lines, fingerprint);
    if (G_UNLIKELY(meaning == 0) && (meaning = learn(stack, line, fingerprint)) == 0)
        return false;

    if (G_UNLIKELY(meaning & FLAGS || stack->inlined > 0))
        push_unusual(stack, line, meaning);
    else
        fw_stack_push(&stack->held, meaning);
    return true;
}

bool fw_perf_stack_push(fw_perf_stack *stack, fw_slice line)
{
    return push(stack, line, fw_fingerprint_of(line, stack->in_java));
}

void fw_perf_stack_place(fw_perf_stack *stack, fw_slice place)
{
    fw_reader *reader = stack->held.reader;
    if (!fw_reader_keeps_lines(reader) || stack->held.depth == 0)
        return;
    fw_frame_id *frame = &stack->held.frames[stack->held.depth - 1];
    fw_fingerprint fingerprint = fw_fingerprint_of(place, *frame);
    fw_frame_id placed = fw_cache_find(stack->places, fingerprint);
    if (placed == FW_ROOT_FRAME) {
        int line = 0;
        place = fw_slice_trim(place);
        const char *remark = fw_slice_find(place, " ("); /* inlined, or a discriminator */
        place = remark ? fw_slice_between(place.data, remark) : place;
        fw_digits_take_after_colon(&place, &line);
        g_autofree char *file = fw_reader_text(reader, place);
        bool is_known = place.size > 0 && !fw_slice_is(place, "??");
        placed = fw_frames_at_line(&reader->profile->frames, *frame, file, is_known ? line : 0);
        fw_cache_add(stack->places, fingerprint, placed);
    }
    *frame = placed;
}

bool fw_perf_stack_push_run(fw_perf_stack *stack)
{
    fw_lines *lines = &stack->held.reader->lines;
    fw_slice text = fw_source_buffered(lines->source);
    fw_slice run[RUN];
    fw_fingerprint fingerprints[RUN];
    size_t count = 0;
    for (const char *end; count < RUN && text.size > 0 && text.data[0] == '\t' &&
                          (end = memchr(text.data, '\n', text.size));
         count++) {
        run[count] = fw_slice_between(text.data, end);
        text = fw_slice_from(text, run[count].size + 1);
        fingerprints[count] = fw_fingerprint_of(run[count], stack->in_java);
        fw_cache_prefetch(stack->lines, fingerprints[count]);
    }

    for (size_t i = 0; i < count; i++) {
        lines->number++;
        if (!push(stack, run[i], fingerprints[i])) {
            lines->number--;
            return i > 0;
        }
        fw_source_consume(lines->source, run[i].size + 1);
    }
    return count > 0;
}
