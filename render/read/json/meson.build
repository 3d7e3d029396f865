sources += files(
  'cursor.c',
  'holder.c',
  'queue.c',
  'search.c',
)
