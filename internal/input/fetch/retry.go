package fetch

import (
	"bytes"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/itemgraph/itemgraph/internal/input/gate"
)

// A finalError is one that another attempt would only repeat. A transport marks its own errors with this method.
type finalError interface {
	error
	Final()
}

// lostUnlessFinal marks a transport's error as worth another attempt, if it is.
func lostUnlessFinal(err error) error {
	_, marked := errors.AsType[finalError](err)
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	lookup, _ := errors.AsType[*net.DNSError](err)
	noSuchHost := lookup != nil && lookup.IsNotFound
	if marked || badCertificate || notTLS || noSuchHost {
		return err
	}
	return &gate.Failure{Cause: gate.Lost, Err: err}
}

// retryable returns a failure if a reply that is not a success is worth another attempt. Start is its first bytes.
func (f *fetch) retryable(response *http.Response, start []byte) error {
	status := response.StatusCode
	failure := &gate.Failure{Cause: causeOf(status), Err: statusError(response), Postpone: f.Postpone}
	wait, asksToWait := retryAfter(response.Header)
	isRateLimit := status == http.StatusForbidden && f.gate.Patience > 0 && mayBeRateLimit(response, start)
	switch {
	case failure.Cause == gate.Refused, isRateLimit, status >= http.StatusBadRequest && asksToWait:
		failure.Cause = gate.Refused
		failure.RetryAfter = wait
	case failure.Cause == 0:
		return nil
	}
	return failure
}

// causeOf says why a status is worth another attempt, and is 0 if it is not.
func causeOf(status int) gate.Cause {
	switch {
	case status == http.StatusTooManyRequests, status == http.StatusServiceUnavailable:
		return gate.Refused
	case status == http.StatusRequestTimeout,
		status >= http.StatusInternalServerError && status != http.StatusNotImplemented:
		return gate.Faulty
	}
	return 0
}

// mayBeRateLimit tells the 403 of a firewall that counts requests from that of S3, which gives a code as its reason.
func mayBeRateLimit(response *http.Response, start []byte) bool {
	if bytes.Contains(start, []byte("<Code>")) {
		return bytes.Contains(start, []byte("<Code>SlowDown<"))
	}
	return isWeb(response.Request.URL)
}

// retryAfter reads the header of that name, which has seconds or a date.
func retryAfter(header http.Header) (wait time.Duration, ok bool) {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second, true
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0, false
	}
	// The server's clock may not agree with ours.
	if sent, err := http.ParseTime(header.Get("Date")); err == nil {
		return until.Sub(sent), true
	}
	return time.Until(until), true
}
