package server

import _ "github.com/itemgraph/itemgraph/format/parquet" // adds itself to the table of formats
