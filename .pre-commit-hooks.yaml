- &hook
  id: givens
  name: givens
  description: Checks sudoku puzzles. It builds the command once, at the revision that is named.
  language: python
  entry: givens validate --faults-only
  files: (?i)(^|/)(puzzles|sudokus?|books?)/|\.(sdk|sdm|ss|ipuz|opensudoku)$
  # Sign-off files hold no puzzles, and nor do hidden ones.
  exclude: \.givens$|(^|/)\.
  # One run for all files, so that a repeat across two of them is found.
  require_serial: true

- <<: *hook
  id: givens-system
  description: Checks sudoku puzzles, with the command that is on the PATH.
  language: system
