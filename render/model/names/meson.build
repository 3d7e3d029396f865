sources += files(
  'call_stack.c',
  'demangle.c',
  'ladder.c',
  'place.c',
  'operator.c',
  'plain_name.c',
  'signature.c',
  'symbol.c',
)
