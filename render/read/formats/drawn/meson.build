sources += files(
  'canvas.c',
  'd3.c',
  'drawn.c',
  'label.c',
  'own.c',
  'svg.c',
)
