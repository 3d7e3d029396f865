sources += files(
  'daml.c',
  'events.c',
  'frames.c',
  'speedscope.c',
  'thread.c',
)
