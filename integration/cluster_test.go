//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

const (
	accessKey = "tester"
	secretKey = "not-a-secret"
)

// seaweed starts SeaweedFS on loopback, once, and returns its S3 endpoint.
var seaweed = sync.OnceValue(func() string {
	folder := fixture.Must(os.MkdirTemp(scratch, "s3"))
	ports := freePorts(8)
	config := filepath.Join(folder, "s3.json")
	fixture.Must(0, os.WriteFile(config, fmt.Appendf(nil, `{"identities": [
		{"name": "tester", "credentials": [{"accessKey": %q, "secretKey": %q}],
			"actions": ["Admin", "Read", "Write", "List"]},
		{"name": "anonymous", "actions": ["Read:public"]}]}`, accessKey, secretKey), 0o644))
	args := []string{
		"server", "-dir=" + folder, "-ip=127.0.0.1", "-ip.bind=127.0.0.1",
		"-s3", "-s3.config=" + config, "-s3.port.iceberg=0",
		"-master.telemetry=false", "-master.raftHashicorp", "-master.volumeSizeLimitMB=64",
		"-volume.max=40", "-volume.minFreeSpace=0",
	}
	for i, name := range []string{
		"s3.port", "s3.port.grpc", "master.port", "master.port.grpc",
		"volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc",
	} {
		args = append(args, "-"+name+"="+ports[i])
	}
	server := exec.Command("weed", args...)
	server.Dir = folder
	fixture.Must(0, server.Start())
	cleanups = append(cleanups, func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	return "http://127.0.0.1:" + ports[0]
})

// awsShell returns a shell whose every AWS client goes to the server, and reads none of the machine's settings.
func awsShell(t *testing.T, key, secret string) shell {
	home := t.TempDir()
	return newShell(t,
		"HOME="+home, "AWS_CONFIG_FILE="+home+"/config", "AWS_SHARED_CREDENTIALS_FILE="+home+"/credentials",
		"AWS_PROFILE=", "AWS_SESSION_TOKEN=", "AWS_EC2_METADATA_DISABLED=true", "AWS_REGION=us-east-1",
		"AWS_ENDPOINT_URL="+seaweed(), "AWS_ENDPOINT_URL_S3="+seaweed(), "AWS_ENDPOINT_URL_STS="+seaweed(),
		"AWS_ACCESS_KEY_ID="+key, "AWS_SECRET_ACCESS_KEY="+secret)
}

// s3Shell returns a shell that has keys for the server, and a new bucket on it.
func s3Shell(t *testing.T, bucket string) shell {
	sh := awsShell(t, accessKey, secretKey)
	for deadline := time.Now().Add(90 * time.Second); ; time.Sleep(300 * time.Millisecond) {
		_, messages, err := sh.try("curl", curlS3(bucket, "-X", "PUT")...)
		if err == nil {
			return sh
		}
		if time.Now().After(deadline) {
			t.Fatal("SeaweedFS did not start: ", messages)
		}
	}
}

// curlS3 returns the arguments of a signed request, so that objects come and go by another client than ours.
func curlS3(object string, args ...string) []string {
	return append(args, "-fsS", "--aws-sigv4", "aws:amz:us-east-1:s3", "--user", accessKey+":"+secretKey,
		"-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", seaweed()+"/"+object)
}

var batchFlags = []string{"--format=nquads", "--compress=gzip"}

// localBatch writes five archives and their list, and extracts them into the folder "want".
func localBatch(sh shell) (outputs map[string]string) {
	var list string
	for i := range 5 {
		name := fmt.Sprintf("crawl/part-%d.warc.gz", i)
		sh.write(name, string(fixture.Gzip(fixture.Crawl(fmt.Sprint("part-", i), 200, 1000)...)))
		list += name + "\n"
	}
	sh.write("warc.paths.gz", string(fixture.Gzip(list)))
	command := []string{"batch", "--report=-", "-o", "want", "--prefix", sh.dir, "warc.paths.gz"}
	return parseReport(sh.run("itemgraph", append(command, batchFlags...)...)).Outputs
}

type totals struct {
	Finished, Pages, Triples int
	AlreadyFinished          int `json:"already_finished"`
}

type report struct {
	totals
	Archives        int
	Damaged         []string
	OtherOutputs    []string `json:"other_outputs"`
	Failed, Outputs map[string]string
}

func parseReport(output string) (r report) {
	start := max(strings.LastIndex(output, `{"archives"`), 0)
	fixture.Must(0, json.NewDecoder(strings.NewReader(output[start:])).Decode(&r))
	return r
}

func TestS3(t *testing.T) {
	t.Parallel()
	sh := s3Shell(t, "private")
	outputs := localBatch(sh)
	for _, file := range append(fixture.Must(filepath.Glob(sh.dir+"/crawl/*")), sh.dir+"/warc.paths.gz") {
		sh.run("curl", curlS3("private"+strings.TrimPrefix(file, sh.dir), "-T", file)...)
	}
	command := append([]string{
		"batch", "--report=-", "-o", "s3://private/out", "--prefix=s3://private", "s3://private/warc.paths.gz",
	}, batchFlags...)
	for _, want := range []totals{{5, 1000, 2000, 0}, {5, 1000, 2000, 5}} {
		if got := parseReport(sh.run("itemgraph", command...)); got.totals != want {
			t.Errorf("a run reports %+v, want %+v", got, want)
		}
	}
	for _, name := range outputs {
		if sh.run("curl", curlS3("private/out/"+name)...) != sh.run("cat", "want/"+name) {
			t.Errorf("%s differs from the local batch's", name)
		}
	}
	_, messages, _ := sh.try("itemgraph", append(command, "--strict")...)
	if !strings.Contains(messages, "other options") {
		t.Error(messages)
	}

	sh.run("curl", curlS3("private/crawl/part-0.warc.gz", "-T", sh.dir+"/crawl/part-1.warc.gz")...)
	if got := parseReport(sh.run("itemgraph", command...)); got.AlreadyFinished != 4 {
		t.Errorf("after a change, the run reports %+v", got)
	}
	if _, _, err := sh.try("curl", curlS3("private/out/"+outputs[sh.dir+"/crawl/part-0.warc.gz"])...); err == nil {
		t.Error("the stale output is still there")
	}
}

func TestS3Objects(t *testing.T) {
	t.Parallel()
	sh := s3Shell(t, "public")
	sh.run("curl", curlS3("public/a%20b.html", "-T", sh.write("page.html", fixture.Product("Lamp")))...)
	sh.run("itemgraph", "-o", "s3://public/é+ü=100%?.json", "s3://public/a b.html")
	stored := sh.run("curl", curlS3("public/%C3%A9%2B%C3%BC%3D100%25%3F.json")...)
	if !strings.Contains(stored, "Lamp") {
		t.Errorf("the object holds %q", stored)
	}

	// This output is large enough to go in parts.
	sh.write("long.html", fixture.Product(strings.Repeat("x", 1<<20)))
	pages := slices.Repeat([]string{"long.html"}, 66)
	sh.run("itemgraph", append(pages, "-o", "s3://public/long.jsonl")...)
	if sh.run("curl", curlS3("public/long.jsonl")...) != sh.run("itemgraph", pages...) {
		t.Error("the object that went in parts differs")
	}

	stdout, messages, _ := awsShell(t, "", "").try("itemgraph", "s3://public/a b.html", "s3://private/a.warc.gz")
	if !strings.Contains(stdout, "Lamp") || !strings.Contains(messages, "403 Forbidden: AccessDenied") {
		t.Errorf("without keys: %s%s", stdout, messages)
	}
	_, messages, _ = awsShell(t, accessKey, "wrong").try("itemgraph", "s3://public/a b.html")
	if !strings.Contains(messages, "SignatureDoesNotMatch") {
		t.Errorf("with a wrong secret: %s", messages)
	}
}

// sparkJob returns the arguments of spark-submit for a job that runs a script in the binary's place.
func sparkJob(sh shell, master, script, list string, flags ...string) []string {
	files := sh.write("wrapper", "#!/bin/sh\n"+script) + "," + filepath.Join(scratch, "bin/itemgraph")
	return slices.Concat([]string{
		"--master=" + master, "--conf=spark.ui.enabled=false", "--files", files,
		filepath.Join(fixture.Root(), "python/itemgraph/spark.py"), sh.dir + "/" + list, sh.dir + "/got",
		"--binary=wrapper", "--prefix", sh.dir,
	}, flags, batchFlags)
}

func TestSparkRetriesAFailedTaskAndRepeatsNothing(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	localBatch(sh)
	// The first time, the script does one of its archives and fails.
	flaky := fmt.Sprintf(`if mkdir %s/failed 2>/dev/null; then head -n 1 | ./itemgraph "$@" >/dev/null; exit 1; fi
		exec ./itemgraph "$@"`, sh.dir)
	sh.env = []string{"SPARK_WORKER_DIR=" + sh.dir + "/work", "SPARK_SCALA_VERSION=2.13"}
	job := sparkJob(sh, "local-cluster[2,1,1024]", flaky, "warc.paths.gz", "--archives-per-task=3")
	if got := parseReport(sh.run("spark-submit", job...)); got.totals != (totals{5, 1000, 2000, 1}) {
		t.Errorf("the job reports %+v", got)
	}
	sh.run("diff", "-r", "want", "got")
}

func TestSparkFinishesTheOtherArchives(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	records := fixture.Crawl("damaged", 3, 0)
	records[1] = records[1][:len(records[1])/2]
	sh.write("damaged.warc", strings.Join(records, ""))
	for name, site := range map[string]string{"jan/data.warc": "jan", "feb/data.warc": "feb", "copy/data.warc": "jan"} {
		sh.write(name, strings.Join(fixture.Crawl(site, 10, 0), ""))
	}
	sh.write("list.txt", "jan/data.warc\ndamaged.warc\nfatal.warc\nfeb/data.warc\nmissing.warc\ncopy/data.warc\n")
	sh.write("got/stray.nq.gz", "")
	dies := `list=$(cat); case $list in *fatal*) kill -9 $$; esac; echo "$list" | "$(dirname "$0")/itemgraph" "$@"`
	job := sparkJob(sh, "local[2]", dies, "list.txt", "--archives-per-task=2")
	output, messages, err := sh.try("spark-submit", job...)
	if exit, ok := err.(*exec.ExitError); !ok || exit.ExitCode() != 1 || !strings.Contains(output, `{"archives"`) {
		t.Fatalf("%v\n%s\n%s", err, tail(output), tail(messages))
	}
	got := parseReport(output)
	if got.totals != (totals{3, 22, 44, 0}) || got.Archives != 5 || len(got.Failed) != 2 || len(got.Damaged) != 1 {
		t.Errorf("the job reports %+v", got)
	}
	if !slices.Equal(got.OtherOutputs, []string{"stray.nq.gz"}) {
		t.Errorf("the other outputs are %q", got.OtherOutputs)
	}
	if files := fixture.Must(filepath.Glob(sh.dir + "/got/*.nq.gz")); len(files) != 4 {
		t.Errorf("the outputs are %q", files)
	}
}

func TestSparkDoesNotTrustAListFromElsewhere(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.write("crawl/a.warc", strings.Join(fixture.Crawl("a", 3, 0), ""))
	sh.write("list.txt", "crawl/a.warc\n../private.warc\n")
	job := sparkJob(sh, "local[1]", `exec "$(dirname "$0")/itemgraph" "$@"`, "list.txt")
	// Hadoop mounts the folder under a scheme of its own, as it would a bucket.
	job[slices.Index(job, sh.dir+"/list.txt")] = "viewfs://store/lists/list.txt"
	job = slices.Insert(job, 0, "--conf=spark.hadoop.fs.viewfs.mounttable.store.link./lists=file://"+sh.dir)
	output, messages, _ := sh.try("spark-submit", job...)
	if !strings.Contains(output, `{"archives"`) {
		t.Fatalf("%s\n%s", tail(output), tail(messages))
	}
	got := parseReport(output)
	if got.Finished != 1 || !strings.Contains(got.Failed["../private.warc"], "leads out of the prefix") {
		t.Errorf("the job reports %+v", got)
	}
}
