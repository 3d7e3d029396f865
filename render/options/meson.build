sources += files(
  'option.c',
  'table.c',
)
