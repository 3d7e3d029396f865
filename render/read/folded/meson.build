sources += files(
  'columns.c',
  'folded.c',
  'frame.c',
  'heading.c',
  'jvm.c',
  'line.c',
  'milestones.c',
  'order.c',
  'stacks.c',
  'survey.c',
)
