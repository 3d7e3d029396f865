sources += files(
  'archive.c',
  'content.c',
  'libarchive.c',
  'member_name.c',
  'members.c',
  'packing.c',
  'trailer.c',
)
