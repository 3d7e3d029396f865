sources += files(
  'daml.c',
  'frames.c',
  'speedscope.c',
  'thread.c',
)
