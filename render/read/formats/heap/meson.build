sources += files(
  'dhat.c',
  'frame.c',
  'massif.c',
)
