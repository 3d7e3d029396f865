flamewright = executable(
  'flamewright',
  files('arguments.c', 'draw.c', 'help.c', 'main.c', 'messages.c', 'outputs.c', 'reports.c'),
  dependencies: [flamewright_dep, glib],
  install: true,
)
