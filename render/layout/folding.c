#include "layout/folding.h"

#include "model/group.h"

#include <math.h>

/* Costs are shares of the panel's weight. This is what one more row must save. */
#define ROW_COST 0.03
/* Of a name that passes all its weight on, for each unit of its width. */
#define NAME_COST 0.016
/* What such a name must be worth, to stay where there is room. Half of NAME_COST is not. */
#define CLUTTER_COST 0.014
#define CUT_FACTOR 3 /* for a span that finds no row left, which is worse than being folded */
#define PIN_COST 1e6

/* What follows from the spans around one. */
typedef struct context {
    double widest_child;
    bool is_library, calls_across, is_recursive;
} context;

static context *survey(const GArray *spans, const fw_folding *folding)
{
    const fw_frames *frames = &folding->profile->frames;
    context *all = g_new0(context, spans->len);
    g_autofree uint32_t *calls = g_new0(uint32_t, fw_frames_count(frames));
    all[0].is_library = true; /* neither the root nor a thread is the user's code */
    for (uint32_t i = 1; i < spans->len; i++) {
        const fw_span *span = fw_span_at(spans, i);
        for (uint32_t done = i - 1; done != span->parent; done = fw_span_at(spans, done)->parent)
            calls[fw_frames_function(frames, fw_span_at(spans, done)->frame)]--;
        all[i].is_recursive = calls[fw_frames_function(frames, span->frame)]++ > 0;
        const fw_frame *frame = fw_frames_get(frames, span->frame);
        all[i].is_library =
            folding->worths[i] && (frame->kind == FW_KIND_THREAD || fw_frame_is_library(frame));
        if (span->value > all[span->parent].widest_child) {
            all[span->parent].widest_child = span->value;
            all[span->parent].calls_across = all[i].is_library && !all[span->parent].is_library;
        }
    }
    return all;
}

/*
 * A box says most where weight ends in it, divides in it, or parts from its siblings. So does the
 * user's call into a library, and the function that it calls.
 */
static double cost_of(const GArray *spans, const fw_folding *folding, const context *all,
                      uint32_t i)
{
    const fw_span *span = fw_span_at(spans, i);
    const fw_span *parent = fw_span_at(spans, span->parent);
    const context *own = &all[i];
    if (folding->worths[i] == FW_WORTH_PIN)
        return PIN_COST;

    bool is_entry = own->is_library && !all[span->parent].is_library;
    double name = NAME_COST * span->value * (own->calls_across || is_entry ? 4 : 1);
    double cost = name + (span->value - own->widest_child) / 2 + 2 * span->self +
                  MIN(span->value, parent->value - span->value) / 4;
    cost *= folding->worths[i] == FW_WORTH_LABEL ? 1 : 0.1;
    cost *= own->is_library && !is_entry ? 0.5 : 1;
    cost *= own->is_recursive ? 0.25 : 1;
    cost *= own->is_recursive ? MIN(folding->emphasis[i], 1) : folding->emphasis[i];
    cost *= fw_profile_frame(folding->profile, span->frame)->kind == FW_KIND_THREAD ? 16 : 1;
    cost *= 1 + 1e-4 * MIN(span->depth, 1000); /* of equals, the outer goes first */
    if (folding->is_eager && span->self < span->value / 2)
        cost -= CLUTTER_COST * own->widest_child;
    return cost / fw_span_at(spans, 0)->value;
}

/*
 * For each number of rows, the least cost of fitting the root's children in them. `is_kept` gets a
 * flag for each span and number of rows that are left for it. The caller frees the result.
 */
static double *weigh(const GArray *spans, const fw_folding *folding, const uint32_t *slots,
                     uint8_t *is_kept)
{
    size_t choices = folding->most + 1;
    g_autofree context *all = survey(spans, folding);
    g_autofree double **of_children = g_new0(double *, spans->len);
    of_children[0] = g_new0(double, choices);
    for (uint32_t i = spans->len - 1; i > 0; i--) {
        if (folding->worths[i] == FW_WORTH_NOTHING)
            continue;
        g_autofree double *above = of_children[i] ? of_children[i] : g_new0(double, choices);
        double **sum = &of_children[fw_span_at(spans, i)->parent];
        *sum = *sum ? *sum : g_new0(double, choices);
        double cost = cost_of(spans, folding, all, i);
        for (size_t rows = 0; rows < choices; rows++) {
            double lost = above[rows] + (rows > 0 ? cost : CUT_FACTOR * fabs(cost));
            bool keeps = rows > 0 && above[rows - 1] <= lost;
            size_t bit = slots[i] * choices + rows;
            is_kept[bit / 8] |= (uint8_t)(keeps << bit % 8);
            (*sum)[rows] += keeps ? above[rows - 1] : lost;
        }
    }
    return of_children[0];
}

uint32_t fw_fold(GArray *spans, const fw_folding *folding)
{
    size_t choices = folding->most + 1;
    g_autofree uint32_t *slots = g_new(uint32_t, spans->len);
    uint32_t count = 0;
    for (uint32_t i = 0; i < spans->len; i++)
        slots[i] = count += folding->worths[i] != FW_WORTH_NOTHING;
    g_autofree uint8_t *is_kept = g_malloc0((count + 1) * choices / 8 + 1);
    g_autofree double *costs = weigh(spans, folding, slots, is_kept);

    uint32_t best = folding->least;
    for (uint32_t rows = best + 1; rows <= folding->most; rows++)
        best = costs[rows] + ROW_COST * (rows - best) < costs[best] ? rows : best;

    g_autofree uint32_t *left = g_new0(uint32_t, spans->len); /* rows, for its children */
    left[0] = best;
    for (uint32_t i = 1; i < spans->len; i++) {
        fw_span *span = fw_span_at(spans, i);
        uint32_t rows = left[span->parent];
        size_t bit = slots[i] * choices + rows;
        if (folding->worths[i] == FW_WORTH_NOTHING || rows == 0)
            continue;
        span->fate = is_kept[bit / 8] >> bit % 8 & 1 ? FW_SHOWN : FW_FOLDED;
        left[i] = rows - (span->fate == FW_SHOWN);
    }
    return best;
}
