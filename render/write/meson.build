sources += files(
  'folded.c',
  'gzip.c',
  'losses.c',
  'outline.c',
  'pprof.c',
  'pprof_file.c',
  'pprof_samples.c',
  'speedscope.c',
  'writer.c',
)
