sources += files(
  'dag.c',
  'graph.c',
  'paths.c',
  'unfold.c',
)
