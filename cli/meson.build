flamewright = executable(
  'flamewright',
  files(
    'arguments.c',
    'config.c',
    'convert.c',
    'draw.c',
    'help.c',
    'inputs.c',
    'main.c',
    'messages.c',
    'outputs.c',
    'perf_data.c',
    'reports.c',
    'settings.c',
  ),
  dependencies: [flamewright_dep, glib, jansson],
  install: true,
)
