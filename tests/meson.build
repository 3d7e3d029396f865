cmocka = dependency('cmocka', required: tests_wanted, include_type: 'system')

test_env = environment({
  'FLAMEWRIGHT': flamewright.full_path(),
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.current_source_dir() / 'command',
})
if get_option('b_sanitize') != 'none' or get_option('b_coverage')
  test_env.set('INSTRUMENTED', '1')
endif
if not wants_extensions
  test_env.set('FALLBACKS', '1')
endif
if get_option('b_sanitize') != 'none'
  test_env.set('SANITIZED', '1')
  test_env.set('G_SLICE', 'always-malloc')
  # A status of their own, so that a report is never taken for an expected failure.
  test_env.set('ASAN_OPTIONS', 'exitcode=99')
  test_env.set('UBSAN_OPTIONS', 'exitcode=99:halt_on_error=1:print_stacktrace=1')
  test_env.set('LSAN_OPTIONS', 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp')
  test_env.set('TSAN_OPTIONS', 'exitcode=99:suppressions=' + meson.current_source_dir() / 'races.supp')
endif

if cmocka.found()
  foreach name : ['accessors', 'api', 'colours', 'fit', 'layout', 'names', 'reverse', 'series', 'statistics', 'units']
    program = executable(
      'test-' + name,
      'unit' / name + '.c',
      'unit/support.c',
      dependencies: [cairo, cmocka, internals_dep],
    )
    test(name, program, env: test_env, suite: 'unit', timeout: 300)
  endforeach

  program = executable(
    'test-simulation',
    files('unit/simulated.c', 'unit/simulation.c', 'unit/support.c'),
    dependencies: [cmocka, internals_dep],
  )
  test('simulation', program, env: test_env, suite: 'simulation', timeout: 600)

  program = executable(
    'test-hosts',
    files('unit/hosts.c', 'unit/support.c'),
    c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    dependencies: [cmocka, internals_dep],
  )
  test('hosts', program, env: test_env, suite: 'unit', timeout: 300)
endif

command_tests = [
  'apd',
  'archives',
  'bombs',
  'bpftrace',
  'callgrind',
  'cfengine',
  'chart',
  'check',
  'ci',
  'classic',
  'convert',
  'damage',
  'diff',
  'diff_table',
  'differences',
  'docs',
  'documents',
  'drawn',
  'dtrace',
  'dumps',
  'extremes',
  'faults',
  'firefox',
  'folded',
  'gdb',
  'inputs',
  'jfr',
  'jobs',
  'jstack',
  'limits',
  'lines',
  'macos_sample',
  'manual',
  'merge',
  'names',
  'outputs',
  'perf',
  'perf_columns',
  'pictures',
  'pins',
  'pprof',
  'privacy',
  'profilers',
  'python',
  'questions',
  'replacing',
  'repairs',
  'report',
  'reports',
  'saved',
  'selection',
  'sides',
  'source',
  'source_maps',
  'speedscope',
  'time',
  'top',
  'trace',
  'trend',
  'usage',
  'v8',
  'verdicts',
  'writers',
]
foreach name : command_tests
  test(
    name,
    python,
    args: files('command/test_@0@.py'.format(name)),
    depends: [flamewright, manual],
    env: test_env,
    suite: name in ['extremes', 'limits'] ? ['command', 'large'] : 'command',
    priority: name == 'limits' ? 1 : 0, # the longest starts first, so that no core waits for it
    timeout: 600,
  )
endforeach

test(
  'interface',
  python,
  args: files('interface/test_record.py'),
  depends: [flamewright, libraries],
  env: test_env,
  timeout: 300,
)

# Each builds a copy of the source.
foreach name : ['prefix', 'subproject']
  script = files('install/test_@0@.py'.format(name))
  test(name, python, args: script, env: test_env, suite: 'install', timeout: 1200)
endforeach

# Other builds run these. Here they are held to the same warnings and lint as the rest.
foreach name : ['file_to_png', 'memory_to_svg', 'own_page', 'walk']
  executable(name, '../docs/examples' / name + '.c', dependencies: [flamewright_dep, cairo])
endforeach
static_library('fuzz-parts', 'fuzz/mutator.c', 'fuzz/source_map.c', 'fuzz/target.c', dependencies: internals_dep)

# These fail without Node, the browsers or the packages of browser/package.json, all of which
# `./dev test` installs.
if get_option('browser_tests')
  viewer_tests = {'parity': 'viewer', 'shape': 'viewer'}
  foreach name : ['diff', 'embedding', 'engines', 'explore', 'page', 'random', 'report', 'states', 'time']
    viewer_tests += {name: 'browser'}
  endforeach
  foreach name, suite : viewer_tests
    test(
      name,
      find_program('env'),
      # This reporter ends with the failures, and Meson shows only the end of a log.
      args: ['node', '--test', '--test-reporter=spec', files('browser/@0@.test.js'.format(name))],
      depends: flamewright,
      env: test_env,
      suite: suite,
      timeout: 900,
    )
  endforeach
endif

compare_png = executable('compare-png', 'golden/compare_png.c', dependencies: cairo)
golden = [files('golden/golden.py'), compare_png, meson.current_build_dir() / 'golden-failures']
test('golden', python, args: golden, depends: flamewright, env: test_env, timeout: 600)
run_target('renew-golden', command: [python, golden, '--renew'], depends: flamewright, env: test_env)
