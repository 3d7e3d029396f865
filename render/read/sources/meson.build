sources += files(
  'archive.c',
  'filler.c',
  'gunzip.c',
  'libarchive.c',
  'log.c',
  'memory_limit.c',
  'origin.c',
  'packing.c',
  'read_ahead.c',
  'source.c',
  'trailer.c',
  'transcode.c',
)

isal = dependency('libisal', required: get_option('isal'), include_type: 'system')
sources += files(isal.found() ? 'inflater_isal.c' : 'inflater_zlib.c')
