// Package guard keeps a command from writing over what it reads, or over any page or archive.
//
// An output is a file that a command is going to replace, and an input is one that it reads. Files are compared as
// the system knows them and not by name, so links, relative paths and letter case make no difference.
package guard

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

// An Output is a file that a command is going to write.
type Output struct {
	Flag string // the one that named it, without its dashes
	Path string // "" or "-" for standard output
	// Snippet says that it is to hold a script element, so an earlier one is not taken for somebody's page.
	Snippet bool
}

// A Guard checks inputs against outputs. It is safe for concurrent use, and a nil one refuses nothing.
type Guard struct {
	existing []existing
	objects  []Output // in S3, where a name is all that there is to compare
	refusal  atomic.Pointer[error]
}

// An existing output has something to lose.
type existing struct {
	label string
	name  string // in its folder, after links; "" if unknown
	info  fs.FileInfo
}

// New returns the guard of some outputs, unless two are one file or one holds a page or an archive.
// Standard output is guarded too if it is a file with content, as after the shell's >>.
func New(stdout any, outputs ...Output) (*Guard, error) {
	g := new(Guard)
	if info := statStream(stdout); info != nil && info.Size() > 0 {
		g.existing = append(g.existing, existing{label: "standard output", info: info})
	}
	outputs = slices.DeleteFunc(slices.Clone(outputs), func(o Output) bool { return o.Path == "" || o.Path == "-" })
	for i, o := range outputs {
		if fetch.IsS3(o.Path) {
			g.objects = append(g.objects, o)
		}
		info, err := os.Stat(o.Path)
		if err == nil && !info.Mode().IsRegular() {
			continue // a device or a pipe loses nothing
		}
		for _, earlier := range outputs[:i] {
			if resolve(earlier.Path) == resolve(o.Path) {
				return nil, fmt.Errorf("--%s and --%s both name %s", earlier.Flag, o.Flag, o.Path)
			}
		}
		if err != nil {
			continue // it is new, or writing it will fail with a better message
		}
		label := "--" + o.Flag + " " + o.Path
		if what := contentOf(o.Path, o.Snippet); what != "" {
			return nil, replacing(label, what)
		}
		g.existing = append(g.existing, existing{label, filepath.Base(resolve(o.Path)), info})
	}
	return g, nil
}

func replacing(output, what string) error {
	return fmt.Errorf("%s would replace %s; name another file, or remove it first", output, what)
}

// Input refuses a file that is an output, or a folder with an output among its pages. A path that names
// nothing passes. An input may be checked at any time before the outputs are put in place.
func (g *Guard) Input(path string) error {
	if o := g.object(path); o != nil {
		return g.refuse("--"+o.Flag+" "+o.Path, "the input "+path)
	}
	if g == nil || len(g.existing) == 0 {
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil
	case info.IsDir():
		return g.folder(path)
	}
	return g.compare(info, "the input "+path)
}

// Stdin refuses standard input if it is redirected from an output.
func (g *Guard) Stdin(stdin any) error {
	if g == nil || len(g.existing) == 0 {
		return nil
	}
	return g.compare(statStream(stdin), "the file that is standard input")
}

// Err returns the first refusal of an input. While there is one, no output may be put in place.
func (g *Guard) Err() error {
	if g == nil || g.refusal.Load() == nil {
		return nil
	}
	return *g.refusal.Load()
}

// folder lets an output lie in the folder if it is not read as a page, which an earlier result is not.
func (g *Guard) folder(root string) error {
	// The separator makes the walk enter a root that is a link.
	return filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !g.mayBeOutput(entry) {
			return nil // reading the folder reports its errors
		}
		info, err := os.Stat(path)
		if err != nil || g.outputThatIs(info) == nil || contentOf(path, false) == "" {
			return nil
		}
		return g.compare(info, "the input "+path)
	})
}

// mayBeOutput spares a stat of most files. It misses a hard link under another name,
// which keeps its content, since an output is put in place by renaming.
func (g *Guard) mayBeOutput(entry fs.DirEntry) bool {
	return entry.Type()&fs.ModeSymlink != 0 || slices.ContainsFunc(g.existing, func(e existing) bool {
		return e.name == "" || strings.EqualFold(e.name, entry.Name())
	})
}

func (g *Guard) compare(info fs.FileInfo, input string) error {
	output := g.outputThatIs(info)
	if output == nil {
		return nil
	}
	return g.refuse(output.label, input)
}

func (g *Guard) refuse(output, input string) error {
	err := fmt.Errorf("%s would write over %s; name another file", output, input)
	g.refusal.CompareAndSwap(nil, &err)
	return err
}

func (g *Guard) outputThatIs(info fs.FileInfo) *existing {
	for i := range g.existing {
		if info != nil && os.SameFile(g.existing[i].info, info) {
			return &g.existing[i]
		}
	}
	return nil
}

// statStream returns the regular file behind a stream, or nil.
func statStream(stream any) fs.FileInfo {
	file, ok := stream.(*os.File)
	if !ok {
		return nil
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return info
}

// resolve returns the absolute path, without links, of a file that need not exist yet.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(folder, filepath.Base(path))
	}
	return path
}
