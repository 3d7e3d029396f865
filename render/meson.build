sources = []
subdir('base')
subdir('model')
subdir('read')
subdir('transform')
subdir('source')
subdir('graphics')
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
sources += custom_target(output: 'font_glyphs.h', command: [python, font_glyphs])

# Newer releases of protobuf-c have only the plugin.
protoc = find_program('protoc', required: false)
if not protoc.found()
  protoc = find_program('protoc-c')
endif
sources += custom_target(
  input: 'model/pprof.proto',
  output: ['pprof.pb-c.c', 'pprof.pb-c.h'],
  command: [
    protoc,
    '--proto_path=@CURRENT_SOURCE_DIR@/model',
    '--c_out=@OUTDIR@',
    '@INPUT@',
  ],
)
sources += custom_target(input: viewer_files, output: 'viewer_files.h', command: embed)

libiberty = cc.find_library(
  'iberty',
  has_headers: ['libiberty/demangle.h'],
  required: get_option('demangle'),
)

cpp.has_header('boost/json/basic_parser_impl.hpp', required: true)

linked = [
  glib,
  isal,
  jansson,
  libiberty,
  cc.find_library('m', required: false),
  dependency('threads'),
  cc.find_library('dl', required: false),
]
foreach name : ['libprotobuf-c', 'zlib']
  linked += dependency(name, include_type: 'system')
endforeach

# Only their headers are used: xxHash is inlined, and the others are loaded when first needed.
defines = ['-DFW_VERSION="@0@"'.format(meson.project_version())]
unlinked = [dependency('libxxhash', version: '>=0.8'), cairo]
foreach name : ['cairo-ft', 'cairo-pdf', 'cairo-svg', 'pangoft2']
  unlinked += dependency(name, include_type: 'system')
endforeach
foreach name, package : {'ARCHIVE': 'libarchive', 'CAIRO': 'cairo', 'PANGO': 'pangocairo', 'PNG': 'libpng'}
  unlinked += dependency(package, include_type: 'system')
  defines += '-DFW_@0@_FOLDER="@1@"'.format(name, unlinked[-1].get_variable('libdir', default_value: ''))
endforeach
dependencies = linked
foreach library : unlinked
  dependencies += library.partial_dependency(compile_args: true, includes: true)
endforeach

public_headers = include_directories('include')

demangling = '-DFW_HAVE_LIBIBERTY=@0@'.format(libiberty.found().to_int())

version_script = '-Wl,--version-script=' + meson.current_source_dir() / 'flamewright.map'
versioning = wants_extensions ? cc.get_supported_link_arguments(version_script) : []

# So that the names of libiberty, and of a static C++ library, are not exported.
hiding = cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL')

libraries = both_libraries(
  'flamewright',
  sources,
  c_args: [defines, demangling],
  dependencies: dependencies,
  gnu_symbol_visibility: 'hidden',
  include_directories: public_headers,
  link_args: [versioning, hiding, hiding.length() > 0 ? lean_linking : []],
  link_depends: 'flamewright.map',
  version: meson.project_version(),
  install: true,
)
install_headers('include/flamewright.h')

# Given the target itself, Meson would also list the libraries that are not linked.
import('pkgconfig').generate(
  name: 'Flamewright',
  libraries: ['-L${libdir}', '-lflamewright'],
  libraries_private: [linked, host_machine.system() == 'linux' ? '-lstdc++' : '-lc++'],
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
