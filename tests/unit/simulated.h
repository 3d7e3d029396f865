/* A made-up program, and recordings of it that are drawn at random on a made-up machine. */
#pragma once

#include "support.h"

typedef struct program {
    GRand *random;
    GPtrArray *stacks;
    GArray *weights;     /* double, one for each stack */
    unsigned own_stacks; /* those of `target`, which come last */
} program;

typedef struct part {
    const char *callees;
    double share;
} part;

/* Over 600 functions. One of them, `target`, has 5% of the weight, divided among `parts`. */
program program_with(const part *parts, unsigned count);
void program_clear(program *p);

typedef enum profiler {
    COUNTS,  /* folded stacks with their samples */
    PERIODS, /* the same, in which each sample weighs from a half to one and a half periods */
    V8,      /* a list of samples, each of which lasts until the next */
} profiler;

typedef struct machine {
    profiler profiler;
    double samples; /* of the unchanged program, at the usual speed */
    double drift;   /* the standard deviation of the logarithm of a run's speed */
    double wander;  /* the same for each stack */
    double stalls;  /* V8: the chance that a sample is followed by a stall of up to 150 ms */
} machine;

fw_profile *record(const program *p, machine m, double target_factor);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(program, program_clear)
