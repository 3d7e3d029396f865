sources += files(
  'detect.c',
  'unreadable.c',
)
