sources += files(
  'changes.c',
  'charts.c',
  'curve.c',
  'curves.c',
  'history.c',
  'page.c',
  'partition.c',
  'plot.c',
  'trend.c',
)
