project(
  'flamewright',
  ['c', 'cpp'],
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=3', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
cpp = meson.get_compiler('cpp')
python = find_program('python3')

add_project_arguments(
  '-D_GNU_SOURCE',
  cc.get_supported_arguments(
    '-ffp-contract=off', # the same coordinates on every processor
    '-fno-plt', # readers call memchr and memcmp millions of times
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)
add_project_arguments('-ffunction-sections', '-fdata-sections', language: 'cpp')
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link,float-cast-overflow', language: ['c', 'cpp'])
endif

# What only some systems have. Each has a fallback, which -Dextensions=false puts to the test.
wants_extensions = get_option('extensions')
foreach name, header : {
  'memfd_create': 'sys/mman.h',
  'mallopt': 'malloc.h',
  'pthread_getattr_np': 'pthread.h',
  'tee': 'fcntl.h',
  'O_TMPFILE': 'fcntl.h',
}
  if wants_extensions and cc.has_header_symbol(header, name, args: '-D_GNU_SOURCE')
    add_project_arguments('-DFW_HAVE_' + name.to_upper(), language: 'c')
  endif
endforeach

# The JSON parser needs little of the C++ library, and loading all of it would slow each start.
lean_linking = []
if get_option('b_sanitize') == 'none'
  lean_linking = cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc', '-Wl,--gc-sections')
endif

glib = dependency('glib-2.0', version: '>=2.70', include_type: 'system')
cairo = dependency('cairo', version: '>=1.16', include_type: 'system')
jansson = dependency('jansson', version: '>=2.13', include_type: 'system')

subdir('fonts')
subdir('render')
subdir('cli')

docdir = get_option('datadir') / 'doc/flamewright'
install_data('CHANGELOG.md', 'LICENSE', 'README.md', install_dir: docdir)
install_data('fonts/OFL.txt', install_dir: docdir / 'fonts')
install_subdir('docs', install_dir: docdir)

tests_wanted = get_option('tests').disable_auto_if(meson.is_subproject())
if tests_wanted.allowed()
  subdir('tests')
endif
if get_option('fuzz')
  subdir('tests/fuzz')
endif
