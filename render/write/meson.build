sources += files(
  'folded.c',
  'gzip.c',
  'outline.c',
  'pprof.c',
  'speedscope.c',
  'writer.c',
)
