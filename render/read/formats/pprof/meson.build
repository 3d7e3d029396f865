sources += files(
  'labels.c',
  'metrics.c',
  'pprof.c',
  'samples.c',
  'stacks.c',
  'tables.c',
)
