sources += files(
  'blame.c',
  'budget.c',
  'ledger.c',
  'rules.c',
  'suspects.c',
  'yardstick.c',
)
