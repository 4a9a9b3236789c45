- id: itemgraph-lint
  name: itemgraph lint
  description: Check the structured data of pages
  language: golang
  entry: itemgraph lint
  files: \.(html?|xhtml|jsonld)$
  # It uses every core by itself, and folds the faults that pages share.
  require_serial: true
