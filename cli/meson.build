flamewright = executable(
  'flamewright',
  files(
    'arguments.c',
    'config.c',
    'draw.c',
    'help.c',
    'main.c',
    'messages.c',
    'outputs.c',
    'reports.c',
    'settings.c',
  ),
  dependencies: [flamewright_dep, glib, jansson],
  install: true,
)
