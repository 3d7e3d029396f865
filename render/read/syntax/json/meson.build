sources += files(
  'cursor.c',
  'holder.c',
  'invalid.c',
  'queue.c',
  'search.c',
  'tokenizer.cpp',
)
