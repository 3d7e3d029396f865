sources = files('option_list.c')
subdir('base')
subdir('model')
subdir('read')
subdir('transform')
subdir('text')
subdir('layout')
subdir('viewer')
subdir('classic')
subdir('backend')
subdir('judge')
subdir('report')
subdir('document')
subdir('write')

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

dependencies = [
  cairo,
  glib,
  jansson,
  libiberty,
  cc.find_library('m', required: false),
  # Inlined from its header; there is nothing to link.
  dependency('libxxhash', version: '>=0.8').partial_dependency(compile_args: true, includes: true),
]
foreach name : ['cairo-ft', 'cairo-pdf', 'cairo-svg', 'harfbuzz', 'libpng', 'libprotobuf-c', 'pangocairo', 'pangoft2', 'yajl', 'zlib']
  dependencies += dependency(name, include_type: 'system')
endforeach

public_headers = include_directories('include')

demangling = '-DFW_HAVE_LIBIBERTY=@0@'.format(libiberty.found().to_int())

library = static_library(
  'flamewright',
  sources,
  c_args: ['-DFW_VERSION="@0@"'.format(meson.project_version()), demangling],
  dependencies: dependencies,
  gnu_symbol_visibility: 'hidden',
  include_directories: public_headers,
)

flamewright_dep = declare_dependency(include_directories: public_headers, link_with: library)

# For tests, which may look inside.
internals_dep = declare_dependency(
  compile_args: demangling,
  dependencies: [flamewright_dep, dependencies],
  include_directories: include_directories('.'),
)
