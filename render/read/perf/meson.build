sources += files(
  'events.c',
  'frame.c',
  'header.c',
  'perf.c',
  'stack.c',
  'survey.c',
)
