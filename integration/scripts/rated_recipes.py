"""List the pages of an N-Quads file that have a recipe rated 4 or more, with one SPARQL query."""

import sys

from pyoxigraph import RdfFormat, Store

store = Store()
store.load(path=sys.argv[1], format=RdfFormat.N_QUADS)
for row in store.query("""
    PREFIX schema: <https://schema.org/>
    SELECT DISTINCT ?page WHERE { GRAPH ?page {
      ?recipe a schema:Recipe; schema:aggregateRating/schema:ratingValue ?rating FILTER(?rating >= 4)
    } }"""):
    print(row["page"].value)
