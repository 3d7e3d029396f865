sources += files(
  'cache.c',
  'keys.c',
  'lines.c',
  'numbers.c',
  'protobuf.c',
  'value.c',
  'xml.c',
)

subdir('json')
subdir('values')
