package s3_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/s3"
	"github.com/itemgraph/itemgraph/internal/input/s3/s3test"
)

// standIn is the loopback server that answers for every host name, if a test has one.
var standIn atomic.Pointer[httptest.Server]

// TestMain sets a proxy that leads only to the stand-in. Loopback needs none, so no request can leave the machine.
func TestMain(m *testing.M) {
	proxy := httptest.NewServer(http.HandlerFunc(tunnel))
	defer proxy.Close()
	os.Setenv("HTTP_PROXY", proxy.URL)
	os.Setenv("HTTPS_PROXY", proxy.URL)
	os.Setenv("NO_PROXY", "localhost")
	m.Run()
}

func tunnel(w http.ResponseWriter, r *http.Request) {
	target := standIn.Load()
	if target == nil || r.Method != http.MethodConnect {
		http.NotFound(w, r)
		return
	}
	server := fixture.Must(net.Dial("tcp", target.Listener.Addr().String()))
	defer server.Close()
	client, _, err := http.NewResponseController(w).Hijack()
	fixture.Must(0, err)
	defer client.Close()
	fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
	go io.Copy(server, client)
	io.Copy(client, server)
}

// serveHosts answers for some hosts over TLS, with a certificate that only AWS_CA_BUNDLE vouches for.
func serveHosts(t *testing.T, hosts []string, handler http.HandlerFunc) {
	public, private, err := ed25519.GenerateKey(nil)
	fixture.Must(0, err)
	template := &x509.Certificate{DNSNames: hosts, NotAfter: time.Now().Add(time.Hour)}
	certificate := fixture.Must(x509.CreateCertificate(rand.Reader, template, template, public, private))
	writeHome("bundle.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})))
	t.Setenv("AWS_CA_BUNDLE", os.Getenv("HOME")+"/bundle.pem")

	server := httptest.NewUnstartedServer(handler)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}}}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	standIn.Store(server)
	t.Cleanup(func() {
		standIn.Store(nil)
		server.Close()
	})
}

func TestTheHostFollowsTheRegion(t *testing.T) {
	s3test.Use(t)
	want := []string{
		"plain.s3.eu-west-1.amazonaws.com/a%20b", "plain.s3.us-east-1.amazonaws.com/a%20b",
		"s3.eu-west-1.amazonaws.com/with.dots/key", "s3.us-east-1.amazonaws.com/with.dots/key",
	}
	var hosts, got []string
	for _, address := range want {
		hosts = append(hosts, address[:strings.Index(address, "/")])
	}
	serveHosts(t, hosts, func(w http.ResponseWriter, r *http.Request) {
		got = append(got, r.Host+r.URL.EscapedPath())
		w.Header().Set("X-Amz-Bucket-Region", "us-east-1")
		if strings.Contains(r.Host, "eu-west-1") {
			w.WriteHeader(http.StatusMovedPermanently)
		}
	})
	t.Setenv("AWS_ENDPOINT_URL_S3", "")
	t.Setenv("AWS_ENDPOINT_URL", "")
	t.Setenv("AWS_REGION", "eu-west-1")
	client := newClient()
	fixture.Must(client.Get(t.Context(), "s3://plain/a b"))
	fixture.Must(client.Get(t.Context(), "s3://with.dots/key"))
	if !slices.Equal(got, want) {
		t.Errorf("the requests went to %q", got)
	}
}

func TestCABundle(t *testing.T) {
	server := s3test.Use(t)
	serveHosts(t, []string{"store.example"}, server.ServeHTTP)
	t.Setenv("AWS_ENDPOINT_URL_S3", "https://store.example")
	fixture.Must(0, newClient().Put(t.Context(), "s3://bucket/key", content([]byte("data"))))
	if got := download(t, "s3://bucket/key"); got != "data" {
		t.Errorf("the object holds %q", got)
	}
	t.Setenv("AWS_CA_BUNDLE", "")
	_, err := newClient().Get(t.Context(), "s3://bucket/key")
	wantError(t, err, "certificate")
}

func download(t *testing.T, location string) string {
	web := new(fetch.Client)
	s3.For(web)
	object := fixture.Must(web.Open(t.Context(), location))
	defer object.Close()
	return string(fixture.Must(io.ReadAll(object)))
}

func TestTheMachinesRoleGoesToS3Alone(t *testing.T) {
	for host, want := range map[string]string{
		"s3.amazonaws.com":                                 "tester-machine",
		"s3.eu-west-1.amazonaws.com":                       "tester-machine",
		"s3-fips.dualstack.us-gov-west-1.amazonaws.com":    "tester-machine",
		"s3.cn-north-1.amazonaws.com.cn":                   "tester-machine",
		"bucket.vpce-1a2b.s3.us-east-1.vpce.amazonaws.com": "tester-machine",
		"s3-proxy-123.us-east-1.elb.amazonaws.com":         "",
		"ec2-192-0-2-1.compute-1.amazonaws.com":            "",
		"s3.amazonaws.com.store.example":                   "",
	} {
		t.Run(host, func(t *testing.T) {
			roles := s3test.Use(t)
			roles.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
				fmt.Fprint(w, `{"AccessKeyId": "tester-machine", "SecretAccessKey": "s", "Token": "t"}`)
				return true
			})
			var signer string
			serveHosts(t, []string{host}, func(_ http.ResponseWriter, r *http.Request) { signer, _ = s3test.Signer(r) })
			t.Setenv("AWS_ACCESS_KEY_ID", "")
			t.Setenv("AWS_SECRET_ACCESS_KEY", "")
			t.Setenv("AWS_CONTAINER_CREDENTIALS_FULL_URI", roles.URL+"/container")
			t.Setenv("AWS_ENDPOINT_URL_S3", "https://"+host)
			fixture.Must(newClient().Get(t.Context(), "s3://bucket/key"))
			if signer != want {
				t.Errorf("the request was signed by %q, want %q", signer, want)
			}
		})
	}
}

// Google's store rewrites Accept-Encoding before it checks a signature, and knows none of the SDK's own checksums.
func TestRequestsSuitOtherServices(t *testing.T) {
	server := s3test.Use(t)
	serveHosts(t, []string{"store.example"}, func(w http.ResponseWriter, r *http.Request) {
		for _, unknown := range []string{"accept-encoding", "x-amz-checksum", "x-amz-trailer", "x-id"} {
			if strings.Contains(r.Header.Get("Authorization")+r.URL.RawQuery, unknown) {
				t.Errorf("%s %s signs %s", r.Method, r.URL, unknown)
			}
		}
		server.ServeHTTP(w, r)
	})
	t.Setenv("AWS_ENDPOINT_URL_S3", "https://store.example")
	client := newClient()
	client.PartSize = 3
	fixture.Must(0, client.PutNew(t.Context(), "s3://bucket/small", []byte("data")))
	fixture.Must(0, client.Put(t.Context(), "s3://bucket/parts", content([]byte("data"))))
	if listed := fixture.Must(client.List(t.Context(), "s3://bucket/")); len(listed) != 2 {
		t.Errorf("the list is %q", listed)
	}
	if got := download(t, "s3://bucket/parts"); got != "data" {
		t.Errorf("the object holds %q", got)
	}
}

func TestASilentServiceTimesOut(t *testing.T) {
	s3test.Use(t).Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		<-r.Context().Done()
		return true
	})
	client := s3.For(&fetch.Client{Timeout: 20 * time.Millisecond})
	wantError(t, client.Put(t.Context(), "s3://bucket/key", content([]byte("data"))), "timed out")
}
