#include "classic/scheme.h"

#include "classic/tone.h"

/*
 * A colour is `base`, plus a share of `major` and of `minor` as its shade says. The hues are
 * flamegraph.pl's; its greens are toned down, since they would glare once lightened.
 */
typedef struct hue {
    uint8_t base[3], major[3], minor[3];
} hue;

static const hue hot = {{205, 0, 0}, {0, 230, 0}, {50, 0, 55}};
static const hue mem = {{40, 170, 40}, {0, 0, 160}, {30, 30, 0}};
static const hue io = {{80, 80, 190}, {60, 60, 0}, {0, 0, 55}};
static const hue red = {{200, 50, 50}, {55, 80, 80}, {0}};
static const hue green = {{50, 165, 50}, {70, 50, 70}, {0}};
static const hue blue = {{80, 80, 205}, {60, 60, 50}, {0}};
static const hue yellow = {{185, 175, 20}, {45, 45, 40}, {0}};
static const hue purple = {{190, 80, 190}, {65, 60, 65}, {0}};
static const hue aqua = {{50, 165, 165}, {60, 55, 55}, {0}};
static const hue orange = {{225, 110, 0}, {30, 45, 30}, {0}};
/* These two are async-profiler's, for the states that flamegraph.pl does not know. */
static const hue pale_green = {{150, 195, 150}, {25, 25, 25}, {0}};
static const hue yellow_green = {{140, 195, 50}, {35, 25, 40}, {0}};

enum {
    MAX_RULES = 8
};

/* The pattern is tried on "name (file)_[k]", or as much of that as a frame has. */
typedef struct rule {
    const char *pattern;
    const hue *hue;
} rule;

struct fw_scheme {
    const char *name;
    const char *gradient;
    const hue *otherwise;
    rule rules[MAX_RULES]; /* the first that matches wins */
};

#define ENDS(letter) "_\\[" letter "\\]$"
#define FOLDER(name) "(^|[/\\\\(])" name "([/\\\\]|$)"

static const fw_scheme schemes[] = {
    {"hot", "yellow", .otherwise = &hot},
    {"mem", "green", .otherwise = &mem},
    {"io", "blue", .otherwise = &io},
    {"wakeup", "blue", .otherwise = &aqua},
    {"chain", "blue", &blue, {{"_\\[w\\]", &aqua}}},
    {"java",
     "yellow",
     &red,
     {{ENDS("j"), &green},
      {ENDS("i"), &aqua},
      {ENDS("0"), &pale_green},
      {ENDS("1"), &yellow_green},
      {"^L?(java|javax|jdk|net|org|com|io|sun)/|:::", &green},
      {"::", &yellow},
      {ENDS("k"), &orange}}},
    {"js",
     "yellow",
     &red,
     {{"^[^/]*/.*" ENDS("j"), &green},
      {ENDS("j"), &aqua},
      {"::", &yellow},
      {"^[^/]*/.*\\.js", &green},
      {":", &aqua},
      {"_\\[k\\]", &orange}}},
    {"perl", "yellow", &red, {{"::", &yellow}, {"Perl|\\.pl", &green}, {ENDS("k"), &orange}}},
    {"python",
     "yellow",
     &red,
     {{FOLDER("site-packages"), &aqua},
      {FOLDER("[Pp]ython[0-9.]*"), &yellow},
      {"^<(built-in|method|frozen)", &yellow}}},
    {"rust",
     "yellow",
     &yellow,
     {{"(^|`)<core::future::from_generator::GenFuture<T>", &aqua},
      {"(^|`)<?(core|std|alloc)::", &orange},
      {"::", &aqua}}},
    {"red", "grey", .otherwise = &red},
    {"green", "grey", .otherwise = &green},
    {"blue", "grey", .otherwise = &blue},
    {"aqua", "grey", .otherwise = &aqua},
    {"yellow", "grey", .otherwise = &yellow},
    {"purple", "grey", .otherwise = &purple},
    {"orange", "grey", .otherwise = &orange},
};

/* Paler than flamegraph.pl's, as the frames in front of them are. */
static const fw_gradient gradients[] = {
    {"yellow", {{0xf9f9f9, 0x111418}, {0xf9f9dc, 0x1e1d10}}},
    {"blue", {{0xf9f9f9, 0x111418}, {0xececff, 0x161a33}}},
    {"green", {{0xf7faf7, 0x101614}, {0xe9fbe9, 0x102616}}},
    {"grey", {{0xfbfbfb, 0x0f1216}, {0xefefef, 0x1d2025}}},
};

const fw_gradient *fw_gradient_named(const char *name)
{
    const char *wanted = g_ascii_strcasecmp(name, "gray") == 0 ? "grey" : name;
    for (size_t i = 0; i < G_N_ELEMENTS(gradients); i++)
        if (g_ascii_strcasecmp(gradients[i].name, wanted) == 0)
            return &gradients[i];
    return NULL;
}

const fw_scheme *fw_scheme_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(schemes); i++)
        if (g_ascii_strcasecmp(schemes[i].name, name) == 0)
            return &schemes[i];
    return NULL;
}

char **fw_scheme_names(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add(names, "auto");
    for (size_t i = 0; i < G_N_ELEMENTS(schemes); i++)
        g_strv_builder_add(names, schemes[i].name);
    return g_strv_builder_end(names);
}

const fw_gradient *fw_scheme_gradient(const fw_scheme *scheme)
{
    return fw_gradient_named(scheme->gradient);
}

struct fw_painter {
    const fw_scheme *scheme;
    GPtrArray *patterns; /* GRegex, per rule */
    GHashTable *tones;   /* from each colour so far to its fw_colour */
};

fw_painter *fw_painter_new(fw_pool *pool, const fw_scheme *scheme)
{
    fw_painter *painter =
        FW_POOL_NEW(pool, fw_painter, scheme, fw_pool_list(pool, (GDestroyNotify)g_regex_unref),
                    fw_pool_table_by_number(pool, g_free));
    for (size_t i = 0; i < MAX_RULES && scheme->rules[i].pattern; i++)
        g_ptr_array_add(painter->patterns, g_regex_new(scheme->rules[i].pattern,
                                                       G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL));
    return painter;
}

static const hue *hue_of(const fw_painter *painter, const fw_classic_name *name)
{
    g_autofree char *text = *name->file
                                ? g_strconcat(name->text, " (", name->file, ")", name->suffix, NULL)
                                : g_strconcat(name->text, name->suffix, NULL);
    for (unsigned i = 0; i < painter->patterns->len; i++)
        if (g_regex_match(g_ptr_array_index(painter->patterns, i), text, 0, NULL))
            return painter->scheme->rules[i].hue;
    return painter->scheme->otherwise;
}

fw_colour fw_painter_fill(fw_painter *painter, const fw_classic_name *name, fw_shade shade)
{
    const hue *h = hue_of(painter, name);
    uint32_t rgb = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(h->base); i++)
        rgb = rgb << 8 |
              (uint32_t)(h->base[i] + h->major[i] * shade.major + h->minor[i] * shade.minor);

    fw_colour *known = g_hash_table_lookup(painter->tones, GUINT_TO_POINTER(rgb));
    if (known)
        return *known;
    fw_colour tone = fw_tone(rgb);
    g_hash_table_insert(painter->tones, GUINT_TO_POINTER(rgb), g_memdup2(&tone, sizeof tone));
    return tone;
}
