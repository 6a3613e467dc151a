- id: codegloss-check
  name: codegloss (check doc comments)
  description: List missing and stale doc comments, without loading the model.
  entry: codegloss doc --check --force-exclude
  language: python
  types_or: [python, pyi, javascript, jsx, ts, tsx, go, ruby, java]
  require_serial: true

- id: codegloss-write
  name: codegloss (write doc comments)
  description: Write missing doc comments and update stale ones.
  entry: codegloss doc --write --force-exclude
  language: python
  types_or: [python, pyi, javascript, jsx, ts, tsx, go, ruby, java]
  require_serial: true
