datadir = get_option('datadir')
generated = {
  '1': ['flamewright.1', get_option('mandir') / 'man1'],
  'bash': ['flamewright', datadir / 'bash-completion/completions'],
  'fish': ['flamewright.fish', datadir / 'fish/vendor_completions.d'],
  'zsh': ['_flamewright', datadir / 'zsh/site-functions'],
}
foreach kind, place : generated
  manual += custom_target(
    'manual-' + kind,
    input: 'flamewright.@0@.in'.format(kind),
    output: place[0],
    command: [python, '-B', files('generate.py'), describe, '@INPUT@'],
    capture: true,
    depend_files: files('completions.py', 'description.py', 'man_page.py'),
    install: true,
    install_dir: place[1],
  )
endforeach
