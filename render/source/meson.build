sources += files(
  'folders.c',
  'line_costs.c',
  'link.c',
  'listing.c',
)
