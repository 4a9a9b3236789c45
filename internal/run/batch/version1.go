package batch

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/item"
)

// Format version 1 named a result after its archive's file name, with a suffix if that name was taken.
// It knew an archive by the input as it was typed, and by a fingerprint of its size and its start.
// Such old results keep their names. Each gets its place and its digest when its archive is next met.

const (
	sampleSize   = 16 << 10 // of a fingerprint
	suffixLength = 12

	allSyntaxesOfVersion1 = item.Microdata | item.JSONLD | item.Meta
)

// oldInput returns an input as version 1 stored it.
func oldInput(a *archive) string {
	if a.remote {
		return a.where
	}
	return filepath.Clean(a.input)
}

func oldStem(a *archive) string {
	name, _ := compress.CutExtension(path.Base(filepath.ToSlash(oldInput(a))))
	return strings.TrimLeft(strings.TrimSuffix(name, ".warc"), "._")
}

// isOldName reports whether version 1 could give a name to an archive of a stem.
func isOldName(name, stem string) bool {
	rest, ok := strings.CutPrefix(name, stem)
	for ok && len(rest) > suffixLength && rest[0] == '-' {
		ok = strings.Trim(rest[1:1+suffixLength], "0123456789abcdef") == ""
		rest = rest[1+suffixLength:]
	}
	return ok && rest == ""
}

// oldCandidates returns the old results that could be an archive's.
func (b *Batch) oldCandidates(a *archive) (candidates []*result, err error) {
	stem := oldStem(a)
	outputs, err := b.ledger.store.list(stem)
	if err != nil {
		return nil, err
	}
	for _, output := range outputs {
		name, ok := strings.CutSuffix(output, b.ledger.extension)
		if !ok || !isOldName(name, stem) {
			continue
		}
		r, err := b.ledger.finished(name)
		if err != nil {
			return nil, err
		}
		if r != nil && r.Fingerprint != "" {
			candidates = append(candidates, r)
		}
	}
	return candidates, nil
}

// reuseByAddress finds the old result of a remote archive without a request, or returns nil.
func (b *Batch) reuseByAddress(a *archive) (*result, error) {
	if _, query := splitURL(a.input); query != "" {
		return nil, nil // version 1 did not store it, so the address may have been another archive's
	}
	candidates, err := b.oldCandidates(a)
	for _, r := range candidates {
		if r.Input == a.where {
			return b.ledger.reuse(seenArchive{archive: a}, r.name)
		}
	}
	return nil, err
}

// A maybeStale is an old result whose archive was written to afterwards, though its fingerprint is the same.
// Only extracting it again can tell whether the result is stale.
type maybeStale struct{ result, outputDigest string }

// doWithOld reuses an archive's old result, or else extracts it and removes any that is stale.
func (b *Batch) doWithOld(ctx context.Context, seen seenArchive, content *source, earlier []*result) (outcome, error) {
	sample, err := content.Peek(sampleSize)
	if err != nil && err != io.EOF {
		return outcome{}, input.NewInputError(err)
	}
	sum := sha256.Sum256(sample)
	start := fmt.Sprintf("-%x", sum[:12])
	var stale string
	for _, old := range earlier {
		ours := len(old.Places) == 0 && b.cameFrom(old, seen.archive, start)
		if old.Fingerprint != fmt.Sprint(content.size)+start {
			if ours {
				stale = old.name
			}
			continue
		}
		if suspect := b.checkAge(ctx, old, content); ours && suspect != nil {
			seen.replaces = old.name
			return b.extract(ctx, seen, content, suspect)
		}
		if seen.remote {
			content.Close() // its turn at the host may be the one that the folder needs
		}
		if r, err := b.ledger.reuse(seen, old.name); r != nil || err != nil {
			return b.reused(r, err)
		}
	}
	seen.replaces = stale
	return b.extract(ctx, seen, content, nil)
}

// cameFrom reports whether an old result is that of the file at an archive's place. Version 1 did not store
// where it ran. A relative path counts if the archive starts alike, or if the folder is under the current one.
func (b *Batch) cameFrom(old *result, a *archive, start string) bool {
	if a.remote || realPath(old.Input) != a.where {
		return false
	}
	fromHere, err := filepath.Rel(realPath("."), realPath(b.Output))
	_, onDisk := b.ledger.store.(*folderStore)
	underHere := onDisk && err == nil && filepath.IsLocal(fromHere)
	return filepath.IsAbs(old.Input) || strings.HasSuffix(old.Fingerprint, start) || underHere
}

// checkAge returns nil if the fingerprint covers the whole archive, or the output is the later file.
func (b *Batch) checkAge(ctx context.Context, old *result, content *source) *maybeStale {
	folder, onDisk := b.ledger.store.(*folderStore)
	if !onDisk || content.file == nil || content.size <= sampleSize {
		return nil
	}
	output, err := os.Open(folder.path(b.ledger.outputName(old.name)))
	if err != nil {
		return nil
	}
	defer output.Close()
	if !isLater(content.file, output) {
		return nil
	}
	digest, _ := digestOf(ctx, output) // one that cannot be read is replaced
	return &maybeStale{old.name, digest}
}

func isLater(a, b *os.File) bool {
	first, err := a.Stat()
	if err != nil {
		return false
	}
	second, err := b.Stat()
	return err == nil && first.ModTime().After(second.ModTime())
}

// sweepOldDrafts removes what killed runs of version 1 left, which had no locks.
func (b *Batch) sweepOldDrafts(archives []*archive) {
	folder, onDisk := b.ledger.store.(*folderStore)
	if !onDisk {
		return
	}
	stems := map[string]bool{}
	for _, a := range archives {
		stems[oldStem(a)] = true
	}
	for subfolder, extension := range map[string]string{"": b.ledger.extension, reportFolder: ".json"} {
		entries, _ := os.ReadDir(folder.path(subfolder)) // leftovers only waste space
		for _, entry := range entries {
			name, ok := strings.CutSuffix(oldDraftTarget(entry.Name()), extension)
			plain := name[:max(len(name)-1-suffixLength, 0)]
			isSuffixed := stems[plain] && isOldName(name, plain)
			isOurs := stems[name] || isSuffixed
			if ok && isOurs {
				os.Remove(filepath.Join(folder.path(subfolder), entry.Name()))
			}
		}
	}
}

// oldDraftTarget returns the name that a file called .NAME.RANDOM.partial was to get, or "" for any other file.
func oldDraftTarget(name string) string {
	stem, ok := strings.CutSuffix(name, draftSuffix)
	if dot := strings.LastIndexByte(stem, '.'); ok && dot > 1 && name[0] == '.' {
		return stem[1:dot]
	}
	return ""
}

// meantInVersion1 reports whether version 1 read these syntaxes when it was asked for those, 0 being the default.
func meantInVersion1(asked, read item.Syntax) bool {
	wasDefault := asked == 0 && read == item.Microdata
	wasAll := asked == item.AllSyntaxes && read == allSyntaxesOfVersion1
	return wasDefault || wasAll
}
