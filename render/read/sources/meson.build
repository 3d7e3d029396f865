sources += files(
  'archive.c',
  'filler.c',
  'gunzip.c',
  'libarchive.c',
  'log.c',
  'memory_limit.c',
  'origin.c',
  'packing.c',
  'source.c',
  'trailer.c',
  'transcode.c',
)
