/* flamegraph.pl's and inferno's palettes and backgrounds. Names are in any letter case. */
#pragma once

#include "base/pool.h"
#include "classic/name.h"
#include "classic/shade.h"
#include "layout/colour.h"

typedef struct fw_gradient {
    const char *name;
    fw_colour ends[2]; /* top and bottom */
} fw_gradient;

/* NULL if there is none. */
const fw_gradient *fw_gradient_named(const char *name);

typedef struct fw_scheme fw_scheme;

/* NULL if there is none. */
const fw_scheme *fw_scheme_named(const char *name);
/* All that --colors takes: "auto", which is no scheme, and then each one. Use g_strfreev(). */
char **fw_scheme_names(void);
const fw_gradient *fw_scheme_gradient(const fw_scheme *scheme);

/* A scheme made ready for use. */
typedef struct fw_painter fw_painter;

fw_painter *fw_painter_new(fw_pool *pool, const fw_scheme *scheme);
fw_colour fw_painter_fill(fw_painter *painter, const fw_classic_name *name, fw_shade shade);
