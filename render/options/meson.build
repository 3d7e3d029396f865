sources += files(
  'classic.c',
  'option.c',
  'options.c',
  'table.c',
  'value.c',
)
