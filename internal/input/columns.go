package input

import (
	"archive/zip"
	"context"
	"os"
	"slices"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

// Columns are what pages bring to their rows. A file needs to know them before its first row.
type Columns struct {
	Date bool     // some of the pages may be fetched, or come from an archive
	List []string // the names of [Page.ListCells]
}

// AddList is [Inputs.Add] for the source of all the lists, which may bring columns. Call it at most once.
func (in *Inputs) AddList(source Source, columns func(context.Context) Columns) {
	in.inputs = append(in.inputs, input{source: source, columns: columns})
}

// ListColumns returns the names of each page's [Page.ListCells].
func (in *Inputs) ListColumns(ctx context.Context) []string {
	for _, input := range in.inputs {
		if input.columns != nil {
			return input.columns(ctx).List
		}
	}
	return nil
}

// HasDates reports whether any page may have a date. It may walk folders, so it can be slow.
func (in *Inputs) HasDates(ctx context.Context) bool {
	return slices.ContainsFunc(in.inputs, func(input input) bool {
		if input.columns != nil {
			return input.columns(ctx).Date
		}
		return in.mayHaveDates(ctx, input.name, input.kind)
	})
}

// MayHaveDates reports whether any page of a path or a URL may have a date.
func (in *Inputs) MayHaveDates(ctx context.Context, name string) bool {
	return in.mayHaveDates(ctx, name, unknownKind)
}

func (in *Inputs) mayHaveDates(ctx context.Context, name string, kind kind) bool {
	if fetch.IsHTTP(name) {
		return true
	}
	if kind == unknownKind {
		if isPipe(name) {
			return true // looking into it now could block until an earlier input is read
		}
		kind = in.kindOf(ctx, name, false)
	}
	switch kind {
	case archiveKind, tarKind: // only reading all of a tar file would show that it holds no archive
		return true
	case zipKind:
		return zipMayHoldArchive(name)
	case folderKind:
		return !walk(name, func(path string, err error) bool {
			isArchive := err == nil && holdsRecords(path)
			return ctx.Err() == nil && !isArchive
		})
	}
	return false
}

func isPipe(name string) bool {
	info, err := os.Stat(name)
	isNamedPipe := err == nil && info.Mode()&os.ModeNamedPipe != 0
	return name == Stdin || isNamedPipe
}

func zipMayHoldArchive(name string) bool {
	if fileSize(name) == 0 {
		return true // it is a download or a pipe, which can be read only once
	}
	file, _ := zip.OpenReader(name)
	if file == nil {
		return false // it fails again, as a page
	}
	defer file.Close()
	return slices.ContainsFunc(file.File, func(member *zip.File) bool { return holdsRecords(member.Name) })
}
