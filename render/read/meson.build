sources += files(
  'content.c',
  'input.c',
  'member_name.c',
  'members.c',
)

subdir('sources')
subdir('syntax')
subdir('reader')
subdir('symbols')
subdir('maps')
subdir('formats')
subdir('detection')
