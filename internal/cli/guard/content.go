package guard

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/limit"
)

// contentOf returns "a page" or the like for a file that holds one, and "" for any other, such as an earlier result.
func contentOf(path string, snippet bool) string {
	start, err := readStart(path)
	return judge(path, start, err, snippet)
}

// judge is contentOf for the start of a file, and the error that reading it gave.
func judge(path string, start []byte, err error, snippet bool) string {
	byName := sniff.ByName(path)
	byStart := sniff.ByStart(start)
	switch {
	case err == nil && len(start) == 0, sniff.IsLintReport(start), snippet && isSnippet(start):
		return ""
	case byStart == sniff.Dump:
		if !fetch.IsS3(path) && dumpHasPages(path) {
			return "a file of pages"
		}
		return ""
	case byStart != sniff.Unknown, byName == sniff.Archive, byName == sniff.Zip, byName == sniff.Tar:
		return "an archive" // by its name too, since a damaged one may start with anything
	case byName == sniff.Page && (err != nil || mayBePage(start)), sniff.IsPage(path, start):
		return "a page"
	}
	return ""
}

func readStart(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return startOf(file)
}

func startOf(file io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(compress.NewReader(file), sniff.StartLength))
}

// mayBePage judges a file that is named as a page. Its first tag may come after its start.
func mayBePage(start []byte) bool {
	if bytes.HasPrefix(start, []byte("[{")) {
		return false // a report in JSON
	}
	return sniff.IsMIME(start) || sniff.Check(start, "") == nil || len(start) == sniff.StartLength
}

// isSnippet reports whether text has no markup but JSON-LD scripts and comments, each tag on a line of its own.
func isSnippet(start []byte) bool {
	const open = `<script type="application/ld+json">`
	if len(start) == sniff.StartLength {
		start = start[:bytes.LastIndexByte(start, '\n')+1] // the last line may be cut
	}
	for line := range strings.Lines(string(start)) {
		line = strings.TrimSpace(line)
		isComment := strings.HasPrefix(line, "<!--") && strings.Count(line, "<") == 1
		if strings.Contains(line, "<") && line != open && line != "</script>" && !isComment {
			return false
		}
	}
	return bytes.Contains(start, []byte(open))
}

// dumpHasPages tells JSON lines that hold pages from our own, by reading the first few as an input.
func dumpHasPages(path string) bool {
	const linesToTry = 16
	ctx := context.Background()
	tried := 0
	for page := range input.Open(ctx, []string{path}, input.Options{Workers: 1}).Pages(ctx) {
		_, err := page.Load(ctx)
		page.Release()
		if _, tooLarge := errors.AsType[*limit.Error](err); err == nil || tooLarge {
			return true
		}
		tried++
		if tried == linesToTry {
			break
		}
	}
	return false
}
