#include "simulated.h"

#include <math.h>

enum {
    SEED = 20240229,
    FUNCTIONS = 600,
    HELPERS = 12, /* leaves that are called from all over */
};

#define TARGET_SHARE 0.05

static void add_stack(program *p, char *stack, double weight)
{
    g_ptr_array_add(p->stacks, stack);
    g_array_append_val(p->weights, weight);
}

static const char *any_stack(const program *p, unsigned from, unsigned to)
{
    return g_ptr_array_index(p->stacks, g_rand_int_range(p->random, (int)from, (int)to));
}

/* A random tree in which, as in real programs, a few stacks are heavy and most are light. */
static void add_ordinary_code(program *p)
{
    add_stack(p, g_strdup("main"), 1);
    for (unsigned i = 1; i < FUNCTIONS; i++)
        add_stack(p, g_strdup_printf("%s;f%u", any_stack(p, i / 8, i), i),
                  1 / pow(g_rand_double_range(p->random, 0.003, 1), 0.9));
    for (unsigned i = 0; i < FUNCTIONS / 2; i++)
        add_stack(p, g_strdup_printf("%s;helper%u", any_stack(p, 0, FUNCTIONS), i % HELPERS),
                  g_rand_double_range(p->random, 0, 8));
}

/* `target` sits under a light branch and a thin wrapper, which grow nearly as much as it does. */
program program_with(const part *parts, unsigned count)
{
    program p = {g_rand_new_with_seed(SEED), g_ptr_array_new_with_free_func(g_free),
                 g_array_new(FALSE, FALSE, sizeof(double)), count};
    add_ordinary_code(&p);
    g_autofree char *wrapper = g_strconcat(any_stack(&p, 20, 40), ";wrapper", NULL);
    add_stack(&p, g_strdup(wrapper), 10);

    double others = 0;
    for (unsigned i = 0; i < p.weights->len; i++)
        others += g_array_index(p.weights, double, i);
    for (unsigned i = 0; i < count; i++)
        add_stack(&p, g_strconcat(wrapper, ";target", parts[i].callees, NULL),
                  parts[i].share * others * TARGET_SHARE / (1 - TARGET_SHARE));
    return p;
}

void program_clear(program *p)
{
    g_rand_free(p->random);
    g_ptr_array_unref(p->stacks);
    g_array_unref(p->weights);
}

static unsigned find_stack(const double *ends, unsigned count, double point)
{
    unsigned low = 0;
    for (unsigned high = count - 1; low < high;) {
        unsigned middle = (low + high) / 2;
        if (ends[middle] <= point)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Box and Muller. */
static double draw_normal(GRand *random)
{
    double radius = sqrt(-2 * log(1 - g_rand_double(random)));
    return radius * cos(2 * G_PI * g_rand_double(random));
}

/* The stack of each sample in turn. Samples arrive as a Poisson process. */
static GArray *draw_samples(const program *p, machine m, double target_factor)
{
    unsigned count = p->stacks->len;
    g_autofree double *ends = g_new(double, count);
    double usual = 0;
    double sum = 0;
    for (unsigned i = 0; i < count; i++) {
        double weight = g_array_index(p->weights, double, i);
        usual += weight;
        weight *= i + p->own_stacks >= count ? target_factor : 1;
        ends[i] = sum += weight * exp(m.wander * draw_normal(p->random));
    }

    GArray *samples = g_array_new(FALSE, FALSE, sizeof(unsigned));
    double left = m.samples * sum / usual * exp(m.drift * draw_normal(p->random));
    while ((left += log(1 - g_rand_double(p->random))) > 0) {
        unsigned stack = find_stack(ends, count, sum * g_rand_double(p->random));
        g_array_append_val(samples, stack);
    }
    return samples;
}

static void write_folded(GString *text, const program *p, machine m, const GArray *samples)
{
    const int period = 1000000;
    g_autofree double *weights = g_new0(double, p->stacks->len);
    for (unsigned i = 0; i < samples->len; i++)
        weights[g_array_index(samples, unsigned, i)] +=
            m.profiler == COUNTS ? 1 : g_rand_int_range(p->random, period / 2, period * 3 / 2);
    for (unsigned i = 0; i < p->stacks->len; i++)
        if (weights[i] > 0)
            g_string_append_printf(text, "%s %.0f\n", (char *)p->stacks->pdata[i], weights[i]);
}

/* A stack's node is its position plus 2, since 1 is the root. */
static void write_v8_nodes(GString *text, const program *p)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_string_append(text, "{\"id\":1,\"callFrame\":{\"functionName\":\"(root)\"}}");
    for (unsigned i = 0; i < p->stacks->len; i++) {
        const char *stack = p->stacks->pdata[i];
        const char *last = strrchr(stack, ';');
        g_autofree char *caller = last ? g_strndup(stack, (size_t)(last - stack)) : NULL;
        unsigned parent = caller ? GPOINTER_TO_UINT(g_hash_table_lookup(ids, caller)) : 1;
        g_hash_table_insert(ids, (gpointer)stack, GUINT_TO_POINTER(i + 2));
        g_string_append_printf(text,
                               ",{\"id\":%u,\"parent\":%u,\"callFrame\":{\"functionName\":\"%s\"}}",
                               i + 2, parent, last ? last + 1 : stack);
    }
}

static void write_v8(GString *text, const program *p, machine m, const GArray *samples)
{
    g_string_append(text, "{\"nodes\":[");
    write_v8_nodes(text, p);
    g_string_append(text, "],\"samples\":[");
    for (unsigned i = 0; i < samples->len; i++)
        g_string_append_printf(text, "%s%u", i ? "," : "", g_array_index(samples, unsigned, i) + 2);
    g_string_append(text, "],\"timeDeltas\":[");
    int end = 0;
    for (unsigned i = 0; i < samples->len; i++) {
        bool stalls = g_rand_double(p->random) < m.stalls;
        int gap = g_rand_int_range(p->random, 1050, stalls ? 150000 : 1150);
        end += gap;
        g_string_append_printf(text, "%s%d", i ? "," : "", gap);
    }
    g_string_append_printf(text, "],\"startTime\":0,\"endTime\":%d}", end + 1000);
}

fw_profile *record(const program *p, machine m, double target_factor)
{
    g_autoptr(GArray) samples = draw_samples(p, m, target_factor);
    g_autoptr(GString) text = g_string_new(NULL);
    (m.profiler == V8 ? write_v8 : write_folded)(text, p, m, samples);
    return profile_of(text->str);
}
