sources += files(
  'axis.c',
  'box.c',
  'chart.c',
  'colour.c',
  'diff.c',
  'diff_encoding.c',
  'finding.c',
  'fitting.c',
  'folding.c',
  'forms.c',
  'graph.c',
  'header.c',
  'new_graph.c',
  'page.c',
  'palette.c',
  'panel.c',
  'pin_layer.c',
  'pins.c',
  'places.c',
  'preset.c',
  'scene.c',
  'shape.c',
  'sky.c',
  'spans.c',
  'summary.c',
  'view.c',
  'weight_encoding.c',
  'views/common.c',
)

# Each is a file in views/ that defines fw_view_NAME.
views = [
  'flame',
  'icicle',
  'sandwich',
  'chart',
  'pair',
  'source',
]

view_list = ''
foreach name : views
  sources += files('views' / name + '.c')
  view_list += ' X(@0@)'.format(name)
endforeach
configure_file(
  output: 'view_list.h',
  configuration: {'FW_VIEWS(X)': view_list, 'FW_VIEW_CHOICES': '"@0@"'.format('|'.join(views))},
)
