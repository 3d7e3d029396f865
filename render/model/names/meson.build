sources += files(
  'demangle.c',
  'ladder.c',
  'plain_name.c',
  'symbol.c',
)
