sources += files(
  'labels.c',
  'metrics.c',
  'pprof.c',
  'stacks.c',
  'tables.c',
)
