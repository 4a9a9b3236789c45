// Package s3test is a small S3 on loopback for tests, after the service's API reference.
//
// It checks the key and region that a request is signed for, and the checksum of an upload. It does not check
// signatures, which the integration tests leave to a real server.
package s3test

import (
	"bytes"
	"crypto/md5"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// What the server knows.
const (
	Bucket    = "bucket"
	Region    = "us-east-1"
	AccessKey = "tester"
)

// A Server has one bucket.
type Server struct {
	URL string

	home      string
	mutex     sync.Mutex
	objects   map[string][]byte
	uploads   map[string]map[string][]byte // parts, by upload and ETag
	intercept func(http.ResponseWriter, *http.Request) bool
}

// Start starts a server for the time of a test.
func Start(t testing.TB) *Server {
	s := &Server{home: t.TempDir(), objects: map[string][]byte{}, uploads: map[string]map[string][]byte{}}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Env returns the variables that lead every AWS client to the server, and to none of the machine's files or roles.
func (s *Server) Env() map[string]string {
	return map[string]string{
		"HOME":                        s.home,
		"USERPROFILE":                 s.home,
		"AWS_CONFIG_FILE":             s.home + "/config",
		"AWS_SHARED_CREDENTIALS_FILE": s.home + "/credentials",
		"AWS_EC2_METADATA_DISABLED":   "true",
		"AWS_ENDPOINT_URL":            s.URL,
		"AWS_ENDPOINT_URL_S3":         s.URL,
		"AWS_ENDPOINT_URL_SIGNIN":     s.URL,
		"AWS_ENDPOINT_URL_SSO":        s.URL,
		"AWS_ENDPOINT_URL_SSO_OIDC":   s.URL,
		"AWS_ENDPOINT_URL_STS":        s.URL,
		"AWS_REGION":                  Region,
		"AWS_ACCESS_KEY_ID":           AccessKey,
		"AWS_SECRET_ACCESS_KEY":       "not-a-secret",
	}
}

// Use starts a server, and gives this process its variables and no others of AWS.
func Use(t testing.TB) *Server {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	s := Start(t)
	for name, value := range s.Env() {
		t.Setenv(name, value)
	}
	return s
}

// Intercept lets a function see each request first, one at a time. It returns whether it has answered.
func (s *Server) Intercept(intercept func(http.ResponseWriter, *http.Request) bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.intercept = intercept
}

// Put stores an object.
func (s *Server) Put(key string, data []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.objects[key] = data
}

// Objects returns all objects, and the number of uploads in parts that are neither complete nor aborted.
func (s *Server) Objects() (objects map[string][]byte, openUploads int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return maps.Clone(s.objects), len(s.uploads)
}

// Refuse answers with one of S3's errors.
func Refuse(w http.ResponseWriter, status int, code, message string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, "%s<Error><Code>%s</Code><Message>%s</Message></Error>", xml.Header, code, message)
}

// Signer returns the access key and the region that a request is signed for.
func Signer(r *http.Request) (key, region string) {
	_, credential, _ := strings.Cut(r.Header.Get("Authorization"), "Credential=")
	scope := strings.Split(credential+"//", "/")
	return scope[0], scope[2]
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // one that is cut fails its checksum
	r.Body = io.NopCloser(bytes.NewReader(body))
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.intercept != nil && s.intercept(w, r) {
		return
	}
	bucket, key, _ := strings.Cut(r.URL.Path[1:], "/")
	signer, region := Signer(r)
	sum := md5.Sum(body)
	switch {
	case bucket != Bucket:
		Refuse(w, http.StatusNotFound, "NoSuchBucket", "There is no such bucket.")
	case signer == "":
		Refuse(w, http.StatusForbidden, "AccessDenied", "Access Denied")
	case region != Region:
		w.Header().Set("X-Amz-Bucket-Region", Region)
		Refuse(w, http.StatusMovedPermanently, "PermanentRedirect", "The bucket has another endpoint.")
	case !strings.HasPrefix(signer, AccessKey):
		Refuse(w, http.StatusForbidden, "InvalidAccessKeyId", "There is no such key.")
	case r.Method == http.MethodPut && r.Header.Get("Content-MD5") != base64.StdEncoding.EncodeToString(sum[:]):
		Refuse(w, http.StatusBadRequest, "BadDigest", "The checksum does not match.")
	case r.URL.Query().Has("uploads") || r.URL.Query().Has("uploadId"):
		s.serveUpload(w, r, key, body)
	case key == "":
		s.list(w, r.URL.Query().Get("prefix"), r.URL.Query().Get("continuation-token"))
	default:
		s.serveObject(w, r, key, body)
	}
}

func etag(data []byte) string { return fmt.Sprintf(`"%x"`, md5.Sum(data)) }

func (s *Server) serveObject(w http.ResponseWriter, r *http.Request, key string, body []byte) {
	data, exists := s.objects[key]
	switch {
	case r.Method == http.MethodPut && exists && r.Header.Get("If-None-Match") == "*":
		Refuse(w, http.StatusPreconditionFailed, "PreconditionFailed", "The object exists.")
	case r.Method == http.MethodPut:
		s.objects[key] = body
	case r.Method == http.MethodDelete:
		delete(s.objects, key)
		w.WriteHeader(http.StatusNoContent)
	case !exists:
		Refuse(w, http.StatusNotFound, "NoSuchKey", "There is no such object.")
	default:
		w.Header().Set("ETag", etag(data))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
}

func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request, key string, body []byte) {
	id := r.URL.Query().Get("uploadId")
	switch {
	case id == "":
		id = "upload/+ " + key
		s.uploads[id] = map[string][]byte{}
		fmt.Fprintf(w, "<InitiateMultipartUploadResult><UploadId>%s</UploadId></InitiateMultipartUploadResult>", id)
	case s.uploads[id] == nil:
		Refuse(w, http.StatusNotFound, "NoSuchUpload", "There is no such upload.")
	case r.Method == http.MethodPut:
		s.uploads[id][etag(body)] = body
		w.Header().Set("ETag", etag(body))
	case r.Method == http.MethodPost:
		var list struct {
			ETags []string `xml:"Part>ETag"`
		}
		_ = xml.Unmarshal(body, &list) // a bad list gives an empty object, which a test notices
		s.objects[key] = nil
		for _, part := range list.ETags {
			s.objects[key] = append(s.objects[key], s.uploads[id][part]...)
		}
		delete(s.uploads, id)
		fmt.Fprint(w, "<CompleteMultipartUploadResult/>")
	default:
		delete(s.uploads, id)
		w.WriteHeader(http.StatusNoContent)
	}
}

// list gives one key to a page, which S3 is free to do.
func (s *Server) list(w io.Writer, prefix, after string) {
	var page struct {
		XMLName               xml.Name `xml:"ListBucketResult"`
		Contents              []struct{ Key string }
		NextContinuationToken string `xml:",omitempty"`
	}
	for _, key := range slices.Sorted(maps.Keys(s.objects)) {
		if rest, ok := strings.CutPrefix(key, prefix); ok && key > after && !strings.Contains(rest, "/") {
			page.Contents = []struct{ Key string }{{key}}
			page.NextContinuationToken = key
			break
		}
	}
	_ = xml.NewEncoder(w).Encode(page) // the client has gone
}
