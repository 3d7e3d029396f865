sources += files(
  'fit.c',
  'font.c',
  'ruler.c',
  'shaper.c',
)
