sources += files(
  'folded.c',
  'frame.c',
  'line.c',
  'milestones.c',
  'order.c',
  'stacks.c',
  'survey.c',
)
