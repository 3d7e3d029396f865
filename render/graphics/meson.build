sources += files('graphics.c')
sources += custom_target(
  input: 'functions.txt',
  output: 'redirects.h',
  command: [python, files('redirect.py'), '@OUTPUT@', '@INPUT@'],
)
