# Each name for --input-format, and the file or folder that defines its fw_format_NAME. Their probes
# are tried in this order, after the search for JSON. Folded text, which has no mark, is last.
formats = [
  ['pprof', 'pprof'],
  ['jfr', 'jfr'],
  ['apd', 'apd'],
  ['cfengine', 'cfengine'],
  ['speedscope', 'speedscope'],
  ['v8-cpuprofile', 'v8'],
  ['v8-heapprofile', 'v8'],
  ['v8-ticks', 'v8'],
  ['v8-log', 'v8'],
  ['trace-event', 'trace'],
  ['firefox', 'firefox'],
  ['pstats', 'pstats.c'],
  ['pyinstrument', 'pyinstrument.c'],
  ['austin', 'austin'],
  ['stackprof', 'stackprof.c'],
  ['xhprof', 'xhprof.c'],
  ['drawn', 'drawn'],
  ['instruments', 'instruments'],
  ['ghc', 'ghc.c'],
  ['dhat', 'heap'],
  ['massif', 'heap'],
  ['callgrind', 'callgrind'],
  ['macos-sample', 'dumps'],
  ['jstack', 'dumps'],
  ['goroutines', 'dumps'],
  ['eu-stack', 'dumps'],
  ['gdb', 'dumps'],
  ['bcc', 'dumps'],
  ['bpftrace', 'dumps'],
  ['dtrace', 'dumps'],
  ['perf', 'perf'],
  ['folded-diff', 'folded'],
  ['folded', 'folded'],
]

format_names = []
format_list = ''
format_places = []
foreach format : formats
  format_names += format[0]
  format_list += ' X(@0@)'.format(format[0].underscorify())
  if format[1].endswith('.c')
    sources += files(format[1])
  elif format[1] not in format_places
    format_places += format[1]
    subdir(format[1])
  endif
endforeach
configure_file(output: 'format_list.h', configuration: {'FW_FORMATS(X)': format_list})
