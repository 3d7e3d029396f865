sources += files(
  'apd.c',
  'calls.c',
)
