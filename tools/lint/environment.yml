# The linters of the scripts. They have their own environment so that playing does not wait for them.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - ruff=0.16
  - mypy=1.20
  - shellcheck=0.11
  - lua-language-server=3.17
