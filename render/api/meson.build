sources += files(
  'profile.c',
  'read.c',
  'report.c',
  'scene.c',
)
