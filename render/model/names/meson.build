sources += files(
  'call_stack.c',
  'demangle.c',
  'ladder.c',
  'operator.c',
  'plain_name.c',
  'signature.c',
  'symbol.c',
)
