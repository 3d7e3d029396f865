sources += files(
  'columns.c',
  'folded.c',
  'frame.c',
  'heading.c',
  'jvm.c',
  'line.c',
  'order.c',
  'prefix_cache.c',
  'stacks.c',
  'survey.c',
)
