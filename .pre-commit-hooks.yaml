- id: ampgen
  name: ampgen lint
  description: Check the amp-bind in AMP pages and emails.
  entry: ampgen lint --allow-empty
  language: rust
  files: (?i)\.(html?|amphtml|eml)$
  require_serial: true
