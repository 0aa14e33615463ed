# gec picks from the files itself, so that the hooks follow its formats and a project's settings.
- id: gec
  name: gec (check grammar)
  description: Reports grammar errors in English prose.
  entry: gec detect --force-exclude --no-includes
  language: python
  exclude: '(?i)\.(gz|xz)$'
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
  # One process loads the model once, and uses every core by itself.
  require_serial: true

- id: gec-fix
  name: gec (fix grammar)
  description: Makes the safe grammar fixes in place. Word files are left alone.
  entry: gec correct --in-place --force-exclude --no-includes
  language: python
  exclude: '(?i)\.(gz|xz|docx)$'
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
  require_serial: true

- id: gec-commit-msg
  name: gec (check the commit message)
  description: Reports grammar errors in a commit's message.
  entry: gec detect --syntax commit
  language: python
  stages: [commit-msg]
