- id: rogue-path-audit
  name: rogue-path audit
  description: Audit the changed scripts of an rAthena or Hercules server.
  entry: rogue-path audit --fail-on warning
  language: python
  files: (^|/)npc/.*\.txt$
  require_serial: true
- id: rogue-path-audit-server
  name: rogue-path audit (whole server)
  description: Audit the whole server when a script, a list, a database or a map changes.
  entry: rogue-path audit . --fail-on warning
  language: python
  files: ^(npc|conf|db|maps)/
  pass_filenames: false
