// Package integration tests the built command against real peers: a browser,
// RDF stores, DuckDB, Spark, S3 and a package manager. Its tests need the build
// tag "integration", and the programs that .ci/install provides.
package integration
