// Bench measures itemgraph against the parser of golang.org/x/net/html on the same bytes.
//
//	go run ./bench [-only PATTERN] [-small FOLDER] FOLDER...
//
// Each folder of pages (.html or .html.gz) gets a table of its own. A last one has
// the rows that need no pages. Run it from the top of the checkout, on an idle machine.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
)

var (
	only   = flag.String("only", "", "run only the rows that match this `pattern`")
	small  = flag.String("small", "", "a `folder` of small pages, or a .jsonl.gz file of objects with \"html\" members")
	rounds = flag.Int("rounds", 5, "times to measure each row, beside its baseline; the median is shown")
)

func main() {
	log.SetFlags(0)
	if len(os.Args) == 2 && os.Args[1] == baselineServerFlag {
		serveBaseline()
	}
	flag.Parse()
	runtime.GOMAXPROCS(1) // so that the collector's work counts
	w := &workshop{folder: must(os.MkdirTemp("", "itemgraph-bench")), only: must(regexp.Compile("(?i)" + *only))}
	defer os.RemoveAll(w.folder)
	for _, folder := range flag.Args() {
		pages := loadPages(folder)
		w.table(fmt.Sprintf("%s: %v", folder, pages))
		w.realPages(pages)
	}
	w.table("Other inputs")
	w.otherInputs()
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}
