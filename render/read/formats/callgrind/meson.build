sources += files(
  'body.c',
  'callgrind.c',
  'costs.c',
  'event.c',
  'frame.c',
  'functions.c',
  'header.c',
  'lines.c',
  'names.c',
  'tape.c',
  'xdebug.c',
)
