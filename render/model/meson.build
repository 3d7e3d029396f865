sources += files(
  'ancestry.c',
  'builder.c',
  'calls.c',
  'costs.c',
  'frame.c',
  'frames.c',
  'group.c',
  'index.c',
  'labels.c',
  'metric.c',
  'misspelling.c',
  'pairing.c',
  'pprof_header.c',
  'profile.c',
  'rebuild.c',
  'run.c',
  'sample_weights.c',
  'series.c',
  'sum.c',
  'timeline.c',
  'track.c',
  'tree.c',
  'walk.c',
)

subdir('names')
subdir('call_graph')
