sources += files(
  'chart_data.c',
  'data.c',
  'diff_data.c',
  'frame_table.c',
  'packed_tree.c',
  'page_data.c',
  'picture.c',
  'svg_data.c',
  'values.c',
)

modules = files(
  'actions.js',
  'address.js',
  'axis.js',
  'change.js',
  'chart.js',
  'chart_layout.js',
  'controls.js',
  'data.js',
  'diff.js',
  'diff_layout.js',
  'diff_model.js',
  'dom.js',
  'drag.js',
  'explorer.js',
  'graph.js',
  'keyboard.js',
  'layout.js',
  'legend.js',
  'model.js',
  'noise.js',
  'painter.js',
  'save.js',
  'search.js',
  'selection.js',
  'spans.js',
  'svg_host.js',
  'table.js',
  'text.js',
  'toolbar.js',
  'tree.js',
)

viewer_files = files('page.css', 'page.html', 'toolbar.css')
foreach name : ['page', 'svg', 'svg_chart', 'svg_diff']
  viewer_files += custom_target(
    input: name + '_main.js',
    output: name + '.js',
    depend_files: modules,
    command: [python, files('bundle.py'), '@INPUT@', '@OUTPUT@'],
  )
endforeach
