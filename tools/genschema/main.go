// Genschema writes the schemaorg package's terms as Go source, from a release of schema.org.
//
// The input is the release's file schemaorg-all-https.nt, which https://schema.org/docs/developers.html offers:
//
//	go run ./genschema 30.0 < schemaorg-all-https.nt > ../schemaorg/terms.go
package main

import (
	"io"
	"log"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: genschema VERSION < schemaorg-all-https.nt > terms.go")
	}
	if err := generate(os.Stdout, os.Stdin, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(out io.Writer, release io.Reader, version string) error {
	triples, err := io.ReadAll(release)
	if err != nil {
		return err
	}
	v, err := readVocabulary(string(triples))
	if err != nil {
		return err
	}
	source, err := v.source(version)
	if err != nil {
		return err
	}
	_, err = out.Write(source)
	return err
}
