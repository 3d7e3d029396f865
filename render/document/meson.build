sources += files(
  'book.c',
  'document.c',
  'grid.c',
  'headline.c',
  'index_page.c',
  'leads.c',
  'overview.c',
  'pager.c',
  'summary.c',
)
