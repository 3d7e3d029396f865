sources += files(
  'edges.c',
  'event.c',
  'profiles.c',
  'samples.c',
  'spans.c',
  'stack_frame.c',
  'sweep.c',
  'threads.c',
  'time.c',
  'trace.c',
)
