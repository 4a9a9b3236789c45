package s3_test

import (
	"bytes"
	"crypto/sha1"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/gate"
	"github.com/itemgraph/itemgraph/internal/input/s3"
	"github.com/itemgraph/itemgraph/internal/input/s3/s3test"
)

func newClient() *s3.Client { return s3.For(&fetch.Client{Retries: 1}) }

func content(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("the error is %v, want one with %q", err, text)
	}
}

func TestObjects(t *testing.T) {
	server := s3test.Use(t)
	client, ctx := newClient(), t.Context()
	keys := []string{"d/100%", "d/a b+c", "d/x?y#z", "d/é%20"}
	for _, key := range append(keys, "d/deep/er", "other") {
		fixture.Must(0, client.Put(ctx, "s3://bucket/"+key, content([]byte(key))))
		objects, _ := server.Objects()
		if got := fixture.Must(client.Get(ctx, "s3://bucket/"+key)); string(got) != key || objects[key] == nil {
			t.Errorf("%s holds %q", key, got)
		}
	}
	if got := fixture.Must(client.List(ctx, "s3://bucket/d/")); len(got) != len(keys) {
		t.Errorf("the list is %q", got)
	}
	if err := client.PutNew(ctx, "s3://bucket/other", nil); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second PutNew gives %v", err)
	}
	fixture.Must(0, client.Remove(ctx, "s3://bucket/other"))
	_, err := client.Get(ctx, "s3://bucket/other")
	if !errors.Is(err, fs.ErrNotExist) || fixture.Must(client.Exists(ctx, "s3://bucket/other")) {
		t.Errorf("a removed object gives %v", err)
	}
}

func TestErrorsKeepTheirCodes(t *testing.T) {
	s3test.Use(t)
	_, err := newClient().Get(t.Context(), "s3://missing/key")
	wantError(t, err, "404 Not Found: NoSuchBucket: There is no such bucket")
	if errors.Is(err, fs.ErrNotExist) {
		t.Error("a missing bucket counts as a missing object")
	}
	t.Setenv("AWS_ACCESS_KEY_ID", "stranger")
	patient := &fetch.Client{Gate: &gate.Gate{Patience: time.Hour}}
	s3.For(patient)
	_, err = patient.Open(t.Context(), "s3://bucket/key")
	wantError(t, err, "InvalidAccessKeyId")
}

func TestABucketInAnotherRegion(t *testing.T) {
	for _, reply := range []string{"301", "400"} {
		server := s3test.Use(t)
		t.Setenv("AWS_REGION", "eu-west-1")
		var regions []string
		server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
			_, region := s3test.Signer(r)
			regions = append(regions, region)
			if reply == "301" || region == s3test.Region {
				return false
			}
			w.WriteHeader(http.StatusBadRequest)
			fmt.Fprint(w, "<Error><Code>AuthorizationHeaderMalformed</Code><Region>us-east-1</Region></Error>")
			return true
		})
		client := newClient()
		fixture.Must(0, client.Put(t.Context(), "s3://bucket/key", content([]byte("data"))))
		got := fixture.Must(client.Get(t.Context(), "s3://bucket/key"))
		if string(got) != "data" || !slices.Equal(regions, []string{"eu-west-1", "us-east-1", "us-east-1"}) {
			t.Errorf("after a %s: got %q, by way of %q", reply, got, regions)
		}
	}
}

func TestSlowDownOutlastsTheRetries(t *testing.T) {
	server := s3test.Use(t)
	refusals := 0
	server.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		if refusals == 2 {
			return false
		}
		refusals++
		s3test.Refuse(w, http.StatusServiceUnavailable, "SlowDown", "Reduce your request rate.")
		return true
	})
	var notice error
	slowed := func(_ string, cause error) { notice = cause }
	client := &fetch.Client{Gate: &gate.Gate{Patience: time.Minute, Slowed: slowed}}
	fixture.Must(0, s3.For(client).Put(t.Context(), "s3://bucket/key", content([]byte("data"))))
	if objects, _ := server.Objects(); string(objects["key"]) != "data" {
		t.Errorf("the bucket holds %q", objects)
	}
	wantError(t, notice, "SlowDown")
}

func TestUploadInParts(t *testing.T) {
	server := s3test.Use(t)
	client := newClient()
	client.PartSize = 1000
	data := fixture.Bytes(1, 2500)
	failed := false
	server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if failed || r.Method != http.MethodPost || !r.URL.Query().Has("uploadId") {
			return false
		}
		failed = true
		s3test.Refuse(w, http.StatusOK, "InternalError", "Try again.")
		return true
	})
	fixture.Must(0, client.Put(t.Context(), "s3://bucket/key", content(data)))

	server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		second := r.URL.Query().Get("partNumber") == "2"
		if second {
			s3test.Refuse(w, http.StatusForbidden, "AccessDenied", "Access Denied")
		}
		return second
	})
	wantError(t, client.Put(t.Context(), "s3://bucket/key", content(data[1:])), "AccessDenied")
	if objects, open := server.Objects(); !bytes.Equal(objects["key"], data) || open > 0 || !failed {
		t.Errorf("the object has %d bytes, and %d uploads are open", len(objects["key"]), open)
	}
}

func writeHome(name, text string) {
	path := filepath.Join(os.Getenv("HOME"), name)
	fixture.Must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	fixture.Must(0, os.WriteFile(path, []byte(text), 0o600))
}

const profiles = `
[default]
aws_access_key_id = tester-default
aws_secret_access_key = not-a-secret
[profile role]
role_arn = arn:aws:iam::123456789012:role/reader
source_profile = default
[profile denied]
role_arn = arn:aws:iam::123456789012:role/admin
source_profile = default
[profile sso]
sso_start_url = https://current.example/start
sso_region = us-east-1
sso_account_id = 123456789012
sso_role_name = reader
[profile expired]
sso_start_url = https://expired.example/start
sso_region = us-east-1
sso_account_id = 123456789012
sso_role_name = reader
`

// serveIdentity answers as STS and the SSO portal do.
func serveIdentity(w http.ResponseWriter, r *http.Request) bool {
	switch {
	case r.URL.Path == "/federation/credentials":
		fmt.Fprint(w, `{"roleCredentials": {"accessKeyId": "tester-sso", "secretAccessKey": "s", "sessionToken": "t",
			"expiration": 4102444800000}}`)
	case r.URL.Path != "/":
		return false
	case strings.HasSuffix(r.FormValue("RoleArn"), "/reader"):
		fmt.Fprint(w, `<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>tester-role</AccessKeyId>
			<SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>
			<Expiration>2100-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>`)
	default:
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprint(w, `<ErrorResponse><Error><Code>AccessDenied</Code><Message>No.</Message></Error></ErrorResponse>`)
	}
	return true
}

func TestIdentityIsTheChosenOneOrNone(t *testing.T) {
	for _, c := range []struct{ variable, value, signer, failure string }{
		{"AWS_PROFILE", "", "tester-default", ""},
		{"AWS_PROFILE", "role", "tester-role", ""},
		{"AWS_PROFILE", "sso", "tester-sso", ""},
		{"AWS_PROFILE", "denied", "", "AccessDenied"},
		{"AWS_PROFILE", "expired", "", "aws sso login"},
		{"AWS_PROFILE", "mistyped", "", "mistyped"},
		{"AWS_ACCESS_KEY_ID", "half", "", "only one of"},
	} {
		t.Run(c.variable+"="+c.value, func(t *testing.T) {
			server := s3test.Use(t)
			server.Put("key", nil)
			t.Setenv("AWS_ACCESS_KEY_ID", "")
			t.Setenv("AWS_SECRET_ACCESS_KEY", "")
			t.Setenv("AWS_ENDPOINT_URL_STS", "") // AWS_ENDPOINT_URL must be enough
			t.Setenv("AWS_ENDPOINT_URL_SSO", "")
			t.Setenv(c.variable, c.value)
			writeHome("config", profiles)
			for host, year := range map[string]int{"current": 2100, "expired": 2020} {
				name := fmt.Sprintf(".aws/sso/cache/%x.json", sha1.Sum([]byte("https://"+host+".example/start")))
				writeHome(name, fmt.Sprintf(`{"accessToken": "t", "expiresAt": "%d-01-01T00:00:00Z"}`, year))
			}
			var signer string
			server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
				if serveIdentity(w, r) {
					return true
				}
				signer, _ = s3test.Signer(r)
				return false
			})
			_, err := newClient().Get(t.Context(), "s3://bucket/key")
			if signer != c.signer || (err == nil) != (c.failure == "") {
				t.Fatalf("S3 was asked by %q, and the error is %v", signer, err)
			}
			if c.failure != "" {
				wantError(t, err, c.failure)
			}
		})
	}
}

func TestAnotherServiceIsNotSentTheMachinesRole(t *testing.T) {
	server := s3test.Use(t)
	t.Setenv("AWS_ACCESS_KEY_ID", "")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "")
	writeHome("token", "of the pod")
	t.Setenv("AWS_ROLE_ARN", "arn:aws:iam::123456789012:role/reader")
	for _, variable := range [][2]string{
		{"AWS_EC2_METADATA_SERVICE_ENDPOINT", server.URL},
		{"AWS_CONTAINER_CREDENTIALS_FULL_URI", server.URL + "/container"},
		{"AWS_WEB_IDENTITY_TOKEN_FILE", os.Getenv("HOME") + "/token"},
	} {
		t.Setenv(variable[0], variable[1])
		var paths []string
		server.Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
			paths = append(paths, r.URL.Path)
			return false
		})
		_, err := newClient().Get(t.Context(), "s3://bucket/key")
		wantError(t, err, "no AWS credentials were found")
		if len(paths) != 1 {
			t.Errorf("with %s, the requests were for %q", variable[0], paths)
		}
	}
}
