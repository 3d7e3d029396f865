sources += files(
  'native_frame.c',
  'script_frame.c',
)
