sources += files(
  'cfengine.c',
  'event.c',
  'frame.c',
  'sums.c',
  'trace.c',
)
