sources += files(
  'attributes.c',
  'name.c',
  'palette_map.c',
  'safety.c',
  'scheme.c',
  'shade.c',
  'side_file.c',
  'stacks.c',
  'stylist.c',
  'tone.c',
)
