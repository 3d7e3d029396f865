sources += files(
  'addresses.c',
  'document.c',
  'firefox.c',
  'frames.c',
  'function.c',
  'input.c',
  'libraries.c',
  'meta.c',
  'samples.c',
  'stacks.c',
  'table.c',
)
