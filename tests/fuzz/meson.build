# Each has a folder in seeds/.
fuzzers = []
foreach name : format_names + ['detect']
  fuzzers += executable(
    'fuzz-' + name,
    'mutator.c',
    'target.c',
    c_args: name == 'detect' ? [] : '-DFORMAT="@0@"'.format(name),
    dependencies: [static_dep, glib],
    link_args: '-fsanitize=fuzzer',
  )
endforeach
# Its seeds are in maps/.
fuzzers += executable(
  'fuzz-source-map',
  'mutator.c',
  'source_map.c',
  dependencies: internals_dep,
  link_args: '-fsanitize=fuzzer',
)
alias_target('fuzzers', fuzzers)
