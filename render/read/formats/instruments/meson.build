sources += files(
  'deep_copy.c',
  'instruments.c',
  'table.c',
)
