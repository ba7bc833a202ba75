- id: sapflow-clones
  name: Find new copies of code
  description: Fails on copied functions and blocks. Pass `--baseline FILE` to accept those that exist.
  entry: sapflow clones --fail-on-new
  language: python
  # A copy's original may be in any file.
  pass_filenames: false
  types_or: [python, java, c#, javascript, jsx, ts, tsx, go, ruby, php, rust, c, c++]
