sources += files(
  'builder.c',
  'json.c',
  'php.c',
  'python.c',
  'ruby.c',
)
