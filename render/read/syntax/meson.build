sources += files(
  'cache.c',
  'keys.c',
  'lines.c',
  'numbers.c',
  'protobuf.c',
)

subdir('json')
