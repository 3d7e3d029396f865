sources += files(
  'given_unit.c',
  'reader.c',
  'returns.c',
  'stack.c',
  'thread_table.c',
)
