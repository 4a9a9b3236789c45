package batch

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/s3"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/run"
)

// An outcome is that of an archive that is finished.
type outcome struct {
	output    string
	counts    Counts
	written   bool // by this run
	unchecked bool // the archive could not be looked at for changes
}

const (
	storedTypes = 500 // in an archive's report
	bufferSize  = 256 << 10
)

func (b *Batch) outcomeOf(r *result) outcome {
	return outcome{output: b.ledger.outputName(r.name), counts: r.Counts}
}

// do finishes an archive. It tries the ways to find it finished from the cheapest up, and opens it at most once.
func (b *Batch) do(ctx context.Context, a *archive, queue *queue) (outcome, error) {
	known, stamp, err := b.recall(a)
	if err != nil {
		return outcome{}, err
	}
	if known != nil && a.remote && stamp == "" {
		return b.outcomeOf(known), nil // its server has no way to say that it has changed
	}
	var old []*result
	isKnownURL := known != nil && a.remote
	if b.beganInVersion1 && !isKnownURL {
		old, err = b.oldCandidates(a)
		if err != nil {
			return outcome{}, err
		}
	}
	content, err := open(ctx, a, b.Source.Client.For(b.Inputs.NamedBy[a.input]), stamp)
	isUnreachable := err != nil && a.remote
	isGone := isUnreachable || errors.Is(err, fs.ErrNotExist)
	switch {
	case err == errUnchanged:
		return b.outcomeOf(known), nil
	case isPostponed(err) && queue.postpone(a, err):
		return outcome{}, errPostponed
	case isGone && known != nil && ctx.Err() == nil:
		done := b.outcomeOf(known)
		done.unchecked = true
		return done, nil
	case err != nil:
		return outcome{}, err
	}
	defer content.Close()

	seen := seenArchive{archive: a, stamp: content.stamp}
	if content.file != nil && b.resumed {
		// It may only have been touched, moved, renamed or copied, and a digest costs far less than extraction.
		seen.digest, err = digestOf(ctx, content.file)
		if err != nil {
			return outcome{}, input.NewInputError(err)
		}
		if known != nil && known.Digest == seen.digest && stamp == seen.stamp {
			return b.outcomeOf(known), nil
		}
		name, err := b.ledger.resultOf(seen.digest)
		if err != nil {
			return outcome{}, err
		}
		if r, err := b.ledger.reuse(seen, name); r != nil || err != nil {
			return b.reused(r, err)
		}
	}
	if len(old) > 0 {
		return b.doWithOld(ctx, seen, content, old)
	}
	return b.extract(ctx, seen, content, nil)
}

func (b *Batch) reused(r *result, err error) (outcome, error) {
	if err != nil {
		return outcome{}, err
	}
	return b.outcomeOf(r), nil
}

// recall returns the finished result that an archive's place last gave, if any, and the stamp that it had then.
func (b *Batch) recall(a *archive) (known *result, stamp string, err error) {
	record, err := b.ledger.recall(a)
	if err != nil {
		return nil, "", err
	}
	if record.Result == "" && b.beganInVersion1 && a.remote {
		known, err = b.reuseByAddress(a)
		return known, "", err
	}
	known, err = b.ledger.finished(record.Result)
	if known == nil {
		return nil, "", err
	}
	if _, registered := known.Places[a.place]; !registered { // a run was killed between the record and the report
		known, err = b.ledger.reuse(seenArchive{archive: a, stamp: record.Stamp}, known.name)
	}
	if known == nil {
		return nil, "", err
	}
	return known, record.Stamp, err
}

// extract makes an archive's result. If an old result that may be stale proves to be the same, that is kept instead.
func (b *Batch) extract(ctx context.Context, seen seenArchive, content *source, old *maybeStale) (outcome, error) {
	output, err := b.ledger.store.create()
	if err != nil {
		return outcome{}, err
	}
	defer output.discard()
	b.meter.begin(content.size)
	defer b.meter.end()

	read, written := newDigester(), newDigester()
	archive := io.TeeReader(content, io.MultiWriter(read, &b.meter))
	inputs, release, err := b.inputsOf(seen.label, content, archive)
	if err != nil {
		return outcome{}, err
	}
	defer release()
	counts, err := b.convert(ctx, io.MultiWriter(output, written), inputs)
	if err != nil {
		return outcome{}, err
	}
	if _, err := io.Copy(io.Discard, archive); err != nil { // what follows the last record
		return outcome{}, input.NewInputError(err)
	}
	seen.digest = read.String()

	if old != nil && old.outputDigest == written.String() {
		if r, err := b.ledger.reuse(seen, old.result); r != nil || err != nil {
			return b.reused(r, err)
		}
	}
	name, err := b.ledger.nameResult(seen.digest, resultName(seen.archive, seen.digest))
	if err != nil {
		return outcome{}, err
	}
	// Another run may have made it by now, or an earlier one from another place.
	if r, err := b.ledger.reuse(seen, name); r != nil || err != nil {
		return b.reused(r, err)
	}
	r := &result{name: name, Input: seen.where, Counts: counts}
	if err := b.ledger.commit(seen, r, output); err != nil {
		return outcome{}, err
	}
	made := b.outcomeOf(r)
	made.written = true
	return made, nil
}

// inputsOf returns the pages of an archive, whose bytes are to be read from a stream. A zip file, such as a WACZ file,
// has its index at its end. So one that is not a file is first copied to a temporary one.
func (b *Batch) inputsOf(label string, content *source, stream io.Reader) (_ *input.Inputs, release func(), _ error) {
	start, err := content.Peek(len("PK\x03\x04"))
	if err != nil && err != io.EOF {
		return nil, nil, input.NewInputError(err)
	}
	if sniff.ByStart(start) != sniff.Zip {
		return input.ReadArchive(label, stream, b.Source), func() {}, nil
	}
	if content.file != nil {
		return input.ReadZip(label, content.file, content.size, b.Source), func() {}, nil
	}
	spool, err := s3.NewSpool()
	if err != nil {
		return nil, nil, err
	}
	if _, err := io.Copy(spool, stream); err != nil {
		spool.Discard()
		return nil, nil, input.NewInputError(err)
	}
	whole := spool.Content()
	return input.ReadZip(label, whole, whole.Size(), b.Source), spool.Discard, nil
}

// convert writes the items of an archive's pages.
func (b *Batch) convert(ctx context.Context, output io.Writer, inputs *input.Inputs) (Counts, error) {
	counts := newCounts()
	buffer := bufio.NewWriterSize(output, bufferSize)
	compressor := compress.NewWriter(buffer, b.Compression)
	extraction := run.Extraction{
		Options:    b.Reading,
		Writer:     b.Format.NewWriter(compressor, b.Writing),
		Workers:    b.Source.Workers,
		NameInputs: b.Writing.Table != nil,
		Observe: func(o *run.Outcome[run.Extracted]) error {
			if isInputError(o.Err) {
				return o.Err
			}
			counts.observe(o, b.Writing.Table)
			if o.Err != nil && o.Skipped() == "" {
				b.Log(o.Page.Label, o.Err)
			}
			return nil
		},
	}
	if err := extraction.Run(ctx, inputs); err != nil {
		return counts, err
	}
	counts.Types.keepTop(storedTypes)
	return counts, cmp.Or(extraction.Writer.Close(), compressor.Close(), buffer.Flush())
}
