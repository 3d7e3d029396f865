#include "read/formats/dumps/boundaries.h"

typedef enum side {
    UNKNOWN, /* "zfs" is both a kernel module and a command */
    USER,
    KERNEL,
} side;

/* The frames from `start` up to `end`. */
typedef struct run {
    size_t start, end;
    side side;
} run;

static const fw_frame *frame_at(const fw_record *record, size_t position)
{
    return fw_frames_get(&record->drafts, record->stack.frames[position]);
}

/* With fewer digits it could be a 32-bit kernel's. */
static bool is_user_address(fw_slice name)
{
    return fw_native_is_address(name) && name.size > strlen("0xfe800000") &&
           name.size <= strlen("0x7fffffffffff");
}

static side side_of(const fw_frame *frame)
{
    if (frame->kind == FW_KIND_KERNEL)
        return KERNEL;
    fw_slice module = fw_slice_of(frame->module ? frame->module : "");
    fw_slice name = fw_slice_of(frame->name);
    bool is_library = fw_slice_ends(module, ".so") || fw_slice_find(module, ".so.") ||
                      fw_slice_ends(module, ".dylib") || fw_slice_is(module, "dyld");
    bool is_entry = fw_slice_ends(name, "`main") || fw_slice_ends(name, "`_start");
    bool is_managed = frame->kind == FW_KIND_JAVA || frame->kind == FW_KIND_JIT;
    return is_library || is_entry || is_managed || is_user_address(name) ? USER : UNKNOWN;
}

/* Stacks have their telling frames at the root, so one ends at its last before the side changes. */
static void split(const fw_record *record, size_t start, size_t end, GArray *runs)
{
    run current = {start, start, UNKNOWN};
    for (size_t at = start; at < end; at++) {
        side found = side_of(frame_at(record, at));
        if (found == UNKNOWN)
            continue;
        if (current.side != UNKNOWN && found != current.side) {
            g_array_append_val(runs, current);
            current.start = current.end;
        }
        current = (run){current.start, at + 1, found};
    }
    current.end = end;
    g_array_append_val(runs, current);
}

/* Whether `all[i]` and the run after it are the two parts of one stack. */
static bool goes_on(const fw_record *record, const run *all, size_t count, size_t i)
{
    run inner = all[i];
    run outer = all[i + 1];
    if (inner.side != UNKNOWN && outer.side != UNKNOWN)
        return inner.side == outer.side;
    const char *module = frame_at(record, inner.end - 1)->module;
    if (module && *module && g_strcmp0(module, frame_at(record, outer.start)->module) == 0)
        return true;
    if (inner.side != UNKNOWN || outer.side != KERNEL)
        return false;

    /* It is a driver's if the program has a stack of its own, or if earlier records say so. */
    bool has_user_stack =
        (i > 0 && all[i - 1].side == USER) || (i == 0 && count == 3 && all[2].side != KERNEL);
    return has_user_stack || fw_record_was_only_in_kernel(record, inner.end - 1);
}

void fw_record_mend_ends(fw_record *record)
{
    fw_record_end_stack(record);
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(run));
    const size_t *ends = (const size_t *)record->ends->data;
    for (unsigned i = 0; i < record->ends->len; i++)
        split(record, i > 0 ? ends[i - 1] : 0, ends[i], runs);

    const run *all = (const run *)runs->data;
    g_array_set_size(record->ends, 0);
    for (unsigned i = 0; i < runs->len; i++)
        if (i + 1 == runs->len || !goes_on(record, all, runs->len, i))
            g_array_append_vals(record->ends, &all[i].end, 1);
}
