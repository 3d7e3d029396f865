sources += files(
  'given_unit.c',
  'graph.c',
  'outline.c',
  'reader.c',
  'returns.c',
  'stack.c',
  'thread_table.c',
)
