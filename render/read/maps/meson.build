sources += files(
  'map.c',
  'restore.c',
  'script.c',
  'search.c',
)
