- id: gec
  name: gec (check grammar)
  description: Reports grammar errors in English prose.
  entry: gec detect --force-exclude --no-includes
  language: python
  files: '(?i)\.(txt|text|md|markdown|mdown|mkd|tex|ltx|latex|rst|rest|html|htm|xhtml|docx)$'
  # One process loads the model once, and uses every core by itself.
  require_serial: true

- id: gec-fix
  name: gec (fix grammar)
  description: Makes the safe grammar fixes in place. Word files are left alone.
  entry: gec correct --in-place --force-exclude --no-includes
  language: python
  files: '(?i)\.(txt|text|md|markdown|mdown|mkd|tex|ltx|latex|rst|rest|html|htm|xhtml)$'
  require_serial: true
