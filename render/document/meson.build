sources += files(
  'book.c',
  'document.c',
  'grid.c',
  'headline.c',
  'overview.c',
  'pager.c',
  'summary.c',
)
