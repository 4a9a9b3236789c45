package batch

import (
	"errors"
	"io/fs"
	"net"
	"sync"

	"github.com/itemgraph/itemgraph/internal/input/gate"
	"github.com/itemgraph/itemgraph/internal/input/s3"
)

// manyFailures is how many of one cause are told one by one, and how many that are no archive's fault stop a run.
const manyFailures = 8

// A failureLog keeps a wrong prefix from giving a message for each archive of a crawl, and a full disk from
// costing a download of each.
type failureLog struct {
	log  func(label string, err error)
	stop func()

	mutex       sync.Mutex
	counts      Counter           // by cause
	messages    map[string]string // the first of each cause
	ownFailures int               // failures of the output or the settings, since an archive was last finished
}

func (f *failureLog) succeeded() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.ownFailures = 0
}

func (f *failureLog) failed(a *archive, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	cause := causeInCommon(err)
	f.counts[cause]++
	if f.counts[cause] == 1 {
		f.messages[cause] = err.Error()
	}
	if f.counts[cause] <= manyFailures {
		f.log(a.label, err)
	}
	if !isInputError(err) || isSetupError(err) {
		f.ownFailures++
	}
	if f.ownFailures == manyFailures {
		f.stop()
	}
}

// commonest returns the message of the cause that most archives failed by, if those are many.
func (f *failureLog) commonest() string {
	if causes := f.counts.Ranked(); len(causes) > 0 && f.counts[causes[0]] >= manyFailures {
		return f.messages[causes[0]]
	}
	return ""
}

// causeInCommon describes an error without the file or the connection that it happened to.
func causeInCommon(err error) string {
	if isSetupError(err) {
		return "AWS settings" // its text may have the number of a request
	}
	if e, ok := errors.AsType[*gate.GaveUpError](err); ok {
		return causeInCommon(e.Err) // the same as just before the host was given up
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err.Error()
	}
	if e, ok := errors.AsType[*net.OpError](err); ok {
		return e.Err.Error()
	}
	return err.Error()
}

func isSetupError(err error) bool {
	_, is := errors.AsType[*s3.SetupError](err)
	return is
}
