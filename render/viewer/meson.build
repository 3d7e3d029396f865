sources += files(
  'chart_data.c',
  'data.c',
  'diff_data.c',
  'frame_table.c',
  'line_data.c',
  'packed_tree.c',
  'page_data.c',
  'picture.c',
  'pin_data.c',
  'svg_data.c',
  'timeline_data.c',
  'values.c',
)

subdir('web')
