- id: ampgen
  name: ampgen lint
  description: Check the amp-bind in AMP pages, emails, templates and programs.
  entry: ampgen lint --allow-empty --force-exclude
  language: rust
  require_serial: true
