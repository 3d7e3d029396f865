# core/ works out what to draw, and touches no DOM. ui/ draws it and handles input.
modules = files(
  'core/axis.js',
  'core/change.js',
  'core/chart.js',
  'core/chart_layout.js',
  'core/data.js',
  'core/diff.js',
  'core/diff_layout.js',
  'core/diff_model.js',
  'core/graph.js',
  'core/layout.js',
  'core/model.js',
  'core/needles.js',
  'core/noise.js',
  'core/panel.js',
  'core/pin_layer.js',
  'core/pins.js',
  'core/search.js',
  'core/selection.js',
  'core/sky.js',
  'core/spans.js',
  'core/text.js',
  'core/tree.js',
  'ui/actions.js',
  'ui/address.js',
  'ui/controls.js',
  'ui/dom.js',
  'ui/drag.js',
  'ui/explorer.js',
  'ui/hot_lines.js',
  'ui/keyboard.js',
  'ui/legend.js',
  'ui/painter.js',
  'ui/save.js',
  'ui/svg_host.js',
  'ui/table.js',
  'ui/toolbar.js',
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
