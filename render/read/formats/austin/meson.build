sources += files(
  'austin.c',
  'mojo.c',
  'samples.c',
)
