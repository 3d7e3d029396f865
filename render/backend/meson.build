sources += files(
  'glyph_masks.c',
  'lettering.c',
  'markup.c',
  'markup_style.c',
  'paint.c',
  'pdf.c',
  'png.c',
  'static_svg.c',
  'xml.c',
)
