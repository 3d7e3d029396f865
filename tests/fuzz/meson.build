# The names that --input-format takes. Each has a folder in seeds/.
formats = [
  'apd',
  'bpftrace',
  'callgrind',
  'cfengine',
  'dtrace',
  'firefox',
  'folded',
  'folded-diff',
  'gdb',
  'jfr',
  'jstack',
  'macos-sample',
  'perf',
  'pprof',
  'speedscope',
  'trace-event',
  'v8-cpuprofile',
  'v8-heapprofile',
  'v8-log',
  'v8-ticks',
]

fuzzers = []
foreach name : formats + ['detect']
  fuzzers += executable(
    'fuzz-' + name,
    'mutator.c',
    'target.c',
    c_args: name == 'detect' ? [] : '-DFORMAT="@0@"'.format(name),
    dependencies: [static_dep, glib],
    link_args: '-fsanitize=fuzzer',
  )
endforeach
alias_target('fuzzers', fuzzers)
