package batch

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

// An archive is one input.
type archive struct {
	input  string // as it was given
	label  string // names it in messages and the final report, and holds no secret
	remote bool
	stem   string // what the names of its files start with
	where  string // its place, without any secret
	place  string // names the record of its place; "" for a pipe, which is nowhere

	refusals int
}

// maxStem leaves room in a file name for a digest and extensions.
const maxStem = 200

// plan returns the archives at the inputs' places, each once.
func plan(inputs []string) (archives []*archive) {
	places := map[string]bool{}
	labels := map[string]int{}
	for _, name := range inputs {
		a := locate(name)
		if a.place != "" && places[a.place] {
			continue
		}
		places[a.place] = true
		labels[a.label]++
		if n := labels[a.label]; n > 1 { // URLs that differ only in their queries
			a.label = fmt.Sprintf("%s (%d)", a.label, n)
		}
		archives = append(archives, a)
	}
	return archives
}

func locate(name string) *archive {
	a := &archive{input: name, label: fetch.Redact(name), where: fetch.Redact(name), remote: fetch.Is(name)}
	identity := name
	switch {
	case fetch.IsHTTP(name):
		address, query := splitURL(name)
		a.label, a.where = address, address
		identity = address + "?" + query
	case !a.remote:
		a.label = filepath.Clean(input.Label(name))
		if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
			a.stem = stemOf(name)
			return a
		}
		a.where = realPath(name)
		identity = a.where
	}
	a.stem = stemOf(a.where)
	sum := sha256.Sum256([]byte(identity))
	a.place = fmt.Sprintf("%s-%x", a.stem, sum[:8])
	return a
}

// stemOf returns a file name without its extensions. Spark and Hive pass over names that start with . or _.
func stemOf(where string) string {
	stem := strings.TrimLeft(input.ArchiveStem(path.Base(filepath.ToSlash(where))), "._")
	return cmp.Or(strings.ToValidUTF8(stem[:min(len(stem), maxStem)], ""), "archive")
}

// realPath returns the one path of a file, through any links. The file need not exist any more.
func realPath(name string) string {
	if !filepath.IsAbs(name) {
		// Not filepath.Abs, which takes ".." away before links are followed.
		current, _ := os.Getwd()
		name = current + string(filepath.Separator) + name
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	folder, file := filepath.Split(name)
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		return filepath.Join(resolved, file)
	}
	return filepath.Clean(name)
}

// splitURL returns a URL without its password and query, and the part of the query that may choose a file.
func splitURL(url string) (address, query string) {
	url, _, _ = strings.Cut(fetch.Redact(url), "#")
	address, query, _ = strings.Cut(url, "?")
	return address, strings.Join(slices.DeleteFunc(strings.Split(query, "&"), isSignature), "&")
}

// isSignature knows the parameters of the signed URLs of S3, CloudFront, Google Cloud and Azure.
// A URL that is signed anew is the same place.
func isSignature(parameter string) bool {
	name, _, _ := strings.Cut(strings.ToLower(parameter), "=")
	switch name {
	case "signature", "expires", "awsaccesskeyid", "googleaccessid", "key-pair-id", "policy",
		"sig", "se", "st", "sv", "skt", "ske":
		return true
	}
	return strings.HasPrefix(name, "x-amz-") || strings.HasPrefix(name, "x-goog-")
}
