// Package cache keeps replies in a folder, so that a later run need only ask whether they have changed.
//
// No reply is fresh, whatever its server says: a price must not be silently stale. The one exception is a page that an
// unfinished run was answered for within the last hour, so that a run which was killed goes on where it stopped.
//
// An entry is the file of one reply, and names the run that last had an answer for it. A marker is an empty file that
// stands for a run until that finishes. Losing either costs only a request, so the folder needs no lock.
package cache

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/sandrolain/httpcache"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
)

const (
	resumeWithin = time.Hour
	maxBody      = 64 << 20
)

// Resume returns the reply for a page if an unfinished run has just had it, and otherwise nil.
// Sitemaps are always asked about, since their owner may have stopped the run to correct one.
func (f *Folder) Resume(request *http.Request) *http.Response {
	e := f.read(nameOf(request))
	if e.reply == nil || !f.isUnfinished(e.run) {
		return nil
	}
	response, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(e.reply)), request)
	if err != nil {
		return nil
	}
	age := time.Since(fetch.Answered(response.Header))
	isHTML := strings.Contains(strings.ToLower(response.Header.Get("Content-Type")), "html")
	isPage := isHTML || asksForPage(request)
	if age < 0 || age > resumeWithin || !isPage {
		return nil
	}
	f.resumed.Store(e.run, true)
	return response
}

func asksForPage(request *http.Request) bool { return request.Header.Get("Accept") == fetch.AcceptPage }

// Ask sends a request, on the condition that its reply has changed if the folder has one, and keeps the answer.
func (f *Folder) Ask(request *http.Request, send fetch.Sender) (*http.Response, error) {
	name := nameOf(request)
	x := &exchange{send: send, reply: f.read(name).reply}
	response, err := (&httpcache.Transport{Transport: x, Cache: x}).RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if !x.isWorthKeeping {
		status := response.StatusCode
		isTemporary := status >= http.StatusInternalServerError || status == http.StatusTooManyRequests
		if !isTemporary {
			f.remove(name) // what the folder has is out of date
		}
		return response, nil
	}
	// httpcache stores the reply again after every short read of its body, so the body is read in one go.
	body := make([]byte, response.ContentLength+1)
	n, _ := io.ReadFull(response.Body, body) // it is in memory
	response.Body = io.NopCloser(bytes.NewReader(body[:n]))
	if x.reply == nil {
		f.remove(name)
	} else {
		f.write(name, x.reply)
	}
	return response, nil
}

// An exchange stands in for both the store and the network of package httpcache, during one request.
type exchange struct {
	send           fetch.Sender
	reply          []byte // as the library stores it, or nil
	isWorthKeeping bool   // the answer is a whole success, or says that the stored one stands
}

func (x *exchange) Get(string) ([]byte, bool)  { return x.reply, x.reply != nil }
func (x *exchange) Set(_ string, reply []byte) { x.reply = reply }
func (x *exchange) Delete(string)              { x.reply = nil }

// RoundTrip shows the library only what it may keep, and marks the rest as not to be stored.
func (x *exchange) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := x.send(request)
	if err != nil {
		return nil, err
	}
	switch {
	case response.StatusCode == http.StatusNotModified && x.reply != nil:
		x.isWorthKeeping = true
		response.Body.Close()
		response.Body = http.NoBody
		response.Header = storedHeader(response.Header)
		response.Header.Del("Content-Type") // some servers send their default
		response.Header.Del("Content-Encoding")
		return response, nil
	case response.StatusCode == http.StatusOK && isWorthReading(request, response):
		x.isWorthKeeping, err = readWhole(response)
		if err != nil {
			return nil, err
		}
	}
	if x.isWorthKeeping {
		response.Header = storedHeader(response.Header)
	} else {
		response.Header.Set("Cache-Control", "no-store")
	}
	return response, nil
}

func isWorthReading(request *http.Request, response *http.Response) bool {
	mediaType, _ := sniff.ContentType(response.Header.Get("Content-Type"))
	isWanted := sniff.MayBePageType(mediaType)
	if !asksForPage(request) {
		// A list is the user's own, and its URLs may have passwords.
		isNamed := func(word string) bool { return strings.Contains(mediaType+path.Base(request.URL.Path), word) }
		isWanted = isNamed("xml") || isNamed("html") || isNamed("sitemap")
	}
	// If only the end of the connection ends a compressed body, a cut one would be kept for as long as its ETag holds.
	isDelimited := response.ContentLength >= 0 || len(response.TransferEncoding) > 0 || response.ProtoMajor > 1
	isPlain := cmp.Or(response.Header.Get("Content-Encoding"), "identity") == "identity"
	mayHideCut := !isDelimited && !isPlain
	return isWanted && response.ContentLength <= maxBody && !mayHideCut
}

// readWhole brings a body into memory, and reports whether that was all of it. The reply still gives every byte.
func readWhole(response *http.Response) (bool, error) {
	rest := response.Body
	start, err := io.ReadAll(io.LimitReader(rest, maxBody+1))
	if err == nil && len(start) > maxBody {
		response.Body = readCloser{io.MultiReader(bytes.NewReader(start), rest), rest}
		return false, nil
	}
	rest.Close()
	response.Body = io.NopCloser(bytes.NewReader(start))
	response.ContentLength = int64(len(start))
	response.TransferEncoding = nil
	return err == nil, err
}

type readCloser struct {
	io.Reader
	io.Closer
}

// storedHeader returns the fields that are needed to read a page and to ask about it. Any other may be a secret, as a
// cookie is, or let the library give a reply without asking. Vary is not needed, since entries differ by all of a
// request's fields.
func storedHeader(header http.Header) http.Header {
	stored := http.Header{"Cache-Control": {"no-cache"}}
	for _, name := range []string{"Content-Type", "Content-Encoding", "Etag", "X-Robots-Tag", fetch.AnsweredHeader} {
		if values := header[name]; values != nil {
			stored[name] = values
		}
	}
	if strings.Contains(strings.ToLower(strings.Join(header["Cache-Control"], ",")), "no-store") {
		stored.Set("Cache-Control", "no-store")
	}
	// A page that was changed in the second of its reply may be changed again within it, and keep its date.
	sent, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		sent = fetch.Answered(header).Truncate(time.Second)
	}
	if modified, err := http.ParseTime(header.Get("Last-Modified")); err == nil && modified.Before(sent) {
		stored["Last-Modified"] = header["Last-Modified"]
	}
	return stored
}
