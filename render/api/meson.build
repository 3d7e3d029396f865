sources += files(
  'accessors.c',
  'profile.c',
  'read.c',
  'report.c',
  'scene.c',
  'trend.c',
)
