font_files = files(
  'bold-basic.woff2',
  'bold-full.woff2',
  'bold.ttf',
  'regular-basic.woff2',
  'regular-full.woff2',
  'regular.ttf',
)
font_glyphs = [files('glyphs.py'), '@OUTPUT@', files('regular.ttf', 'bold.ttf')]
