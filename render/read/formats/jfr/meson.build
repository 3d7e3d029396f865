sources += files(
  'chunk.c',
  'class_name.c',
  'cursor.c',
  'events.c',
  'frames.c',
  'heap.c',
  'jfr.c',
  'metrics.c',
  'record.c',
  'settings.c',
  'stacks.c',
  'types.c',
)
