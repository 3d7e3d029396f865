sources += files(
  'archive.c',
  'libarchive.c',
  'member_name.c',
  'members.c',
  'packing.c',
  'trailer.c',
)
