sources = files(
  'backend/backend.c',
  'backend/glyph_masks.c',
  'backend/lettering.c',
  'backend/markup.c',
  'backend/markup_style.c',
  'backend/paint.c',
  'backend/pdf.c',
  'backend/png.c',
  'backend/static_svg.c',
  'backend/xml.c',
  'base/error.c',
  'base/file.c',
  'base/kind.c',
  'base/option_table.c',
  'base/option_value.c',
  'base/options.c',
  'base/pattern.c',
  'base/printable.c',
  'base/sink.c',
  'base/slice.c',
  'base/units.c',
  'base/version.c',
  'layout/box.c',
  'layout/header.c',
  'layout/page.c',
  'layout/palette.c',
  'layout/panel.c',
  'layout/scene.c',
  'layout/spans.c',
  'layout/views.c',
  'model/builder.c',
  'model/costs.c',
  'model/demangle.c',
  'model/frame.c',
  'model/frames.c',
  'model/group.c',
  'model/index.c',
  'model/ladder.c',
  'model/metric.c',
  'model/plain_name.c',
  'model/profile.c',
  'model/sum.c',
  'model/symbol.c',
  'model/track.c',
  'model/tree.c',
  'model/walk.c',
  'read/folded/folded.c',
  'read/folded/frame.c',
  'read/folded/line.c',
  'read/format.c',
  'read/gunzip.c',
  'read/json/cursor.c',
  'read/json/search.c',
  'read/lines.c',
  'read/log.c',
  'read/memo.c',
  'read/perf/events.c',
  'read/perf/frame.c',
  'read/perf/header.c',
  'read/perf/perf.c',
  'read/perf/stack.c',
  'read/perf/survey.c',
  'read/read.c',
  'read/reader.c',
  'read/script_frame.c',
  'read/source.c',
  'read/transcode.c',
  'read/unreadable.c',
  'report/calls.c',
  'report/csv.c',
  'report/function_columns.c',
  'report/info.c',
  'report/json.c',
  'report/markdown.c',
  'report/ranking.c',
  'report/report.c',
  'report/summary.c',
  'report/table.c',
  'report/terminal.c',
  'report/text.c',
  'report/top.c',
  'report/tree.c',
  'text/fit.c',
  'text/font.c',
  'text/ruler.c',
  'text/shaper.c',
  'transform/caption.c',
  'transform/edit.c',
  'transform/filter.c',
  'transform/find_function.c',
  'transform/idle.c',
  'transform/recursion.c',
  'transform/rename.c',
  'transform/selection.c',
  'transform/threads.c',
  'transform/variants.c',
)

embed = [python, files('embed.py'), '@OUTPUT@', '@INPUT@']
sources += custom_target(input: font_files, output: 'font_files.h', command: embed)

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
foreach name : ['cairo-ft', 'cairo-pdf', 'cairo-svg', 'harfbuzz', 'libpng', 'pangocairo', 'pangoft2', 'yajl', 'zlib']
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
