sources += files(
  'boundaries.c',
  'bpftrace.c',
  'dtrace.c',
  'gdb.c',
  'jstack.c',
  'macos_sample.c',
  'record.c',
  'series.c',
  'text.c',
)
