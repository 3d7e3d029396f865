sources += files(
  'columns.c',
  'event_name.c',
  'events.c',
  'frame.c',
  'header.c',
  'perf.c',
  'stack.c',
  'survey.c',
)
