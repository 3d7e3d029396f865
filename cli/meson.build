# The command links the library statically, so that it runs from any prefix.
cli_dependencies = [static_dep, glib, jansson, dependency('threads'), dependency('zlib', include_type: 'system')]

commands = static_library(
  'commands',
  files(
    'arguments.c',
    'authorship.c',
    'builds.c',
    'classic.c',
    'command.c',
    'compare.c',
    'config.c',
    'convert.c',
    'draw.c',
    'folder.c',
    'heap.c',
    'help.c',
    'input_folders.c',
    'inputs.c',
    'messages.c',
    'new_folders.c',
    'options.c',
    'outputs.c',
    'parser.c',
    'perf_data.c',
    'publish.c',
    'read_queue.c',
    'reports.c',
    'settings.c',
    'side_words.c',
    'sides.c',
    'trend.c',
    'words.c',
  ),
  dependencies: cli_dependencies,
)

flamewright = executable(
  'flamewright',
  'main.c',
  dependencies: cli_dependencies,
  link_args: lean_linking,
  link_with: commands,
  install: true,
)
meson.override_find_program('flamewright', flamewright)

manual = []
if meson.can_run_host_binaries()
  describe = executable('describe', 'describe.c', dependencies: cli_dependencies, link_with: commands)
  subdir('manual')
endif
