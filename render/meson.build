sources = []
subdir('base')
subdir('model')
subdir('read')
subdir('transform')
subdir('source')
subdir('text')
subdir('layout')
subdir('viewer')
subdir('classic')
subdir('options')
subdir('backend')
subdir('judge')
subdir('report')
subdir('trend')
subdir('document')
subdir('write')
subdir('api')

embed = [python, files('embed.py'), '@OUTPUT@', '@INPUT@']
sources += custom_target(input: font_files, output: 'font_files.h', command: embed)
sources += custom_target(
  input: 'model/pprof.proto',
  output: ['pprof.pb-c.c', 'pprof.pb-c.h'],
  command: [find_program('protoc-c'), '--proto_path=@CURRENT_SOURCE_DIR@/model', '--c_out=@OUTDIR@', '@INPUT@'],
)
sources += custom_target(input: viewer_files, output: 'viewer_files.h', command: embed)

libiberty = cc.find_library(
  'iberty',
  has_headers: ['libiberty/demangle.h'],
  required: get_option('demangle'),
)

# libarchive is loaded when it is first needed; there is nothing to link.
cc.has_header('archive.h', required: true)

dependencies = [
  cairo,
  glib,
  jansson,
  libiberty,
  cc.find_library('m', required: false),
  dependency('threads'),
  cc.find_library('dl', required: false),
  # Inlined from its header; there is nothing to link.
  dependency('libxxhash', version: '>=0.8').partial_dependency(compile_args: true, includes: true),
]
foreach name : ['cairo-ft', 'cairo-pdf', 'cairo-svg', 'harfbuzz', 'libpng', 'libprotobuf-c', 'pangocairo', 'pangoft2', 'yajl', 'zlib']
  dependencies += dependency(name, include_type: 'system')
endforeach

public_headers = include_directories('include')

demangling = '-DFW_HAVE_LIBIBERTY=@0@'.format(libiberty.found().to_int())

version_script = meson.current_source_dir() / 'flamewright.map'

libraries = both_libraries(
  'flamewright',
  sources,
  c_args: ['-DFW_VERSION="@0@"'.format(meson.project_version()), demangling],
  dependencies: dependencies,
  gnu_symbol_visibility: 'hidden',
  include_directories: public_headers,
  link_args: '-Wl,--version-script=' + version_script,
  link_depends: version_script,
  version: meson.project_version(),
  install: true,
)
install_headers('include/flamewright.h')

import('pkgconfig').generate(
  libraries,
  name: 'Flamewright',
  filebase: 'flamewright',
  description: 'Flame graphs and reports from any profile',
)

static_dep = declare_dependency(
  include_directories: public_headers,
  link_with: libraries.get_static_lib(),
)

# For a project that has this one as a subproject.
if get_option('default_library') == 'static'
  flamewright_dep = static_dep
else
  flamewright_dep = declare_dependency(include_directories: public_headers, link_with: libraries)
endif
meson.override_dependency('flamewright', flamewright_dep)

# For tests, which may look inside.
internals_dep = declare_dependency(
  compile_args: demangling,
  dependencies: [static_dep, dependencies],
  include_directories: include_directories('.'),
)
