//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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
	folder, ports := fixture.Must(os.MkdirTemp(scratch, "s3")), freePorts(8)
	config := filepath.Join(folder, "s3.json")
	fixture.Must(0, os.WriteFile(config, fmt.Appendf(nil, `{"identities": [
		{"name": "tester", "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": ["Admin", "Read", "Write", "List"]},
		{"name": "anonymous", "actions": ["Read:public"]}]}`, accessKey, secretKey), 0o644))
	args := []string{"server", "-dir=" + folder, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3", "-s3.config=" + config, "-s3.port.iceberg=0",
		"-master.telemetry=false", "-master.raftHashicorp", "-master.volumeSizeLimitMB=64", "-volume.max=40", "-volume.minFreeSpace=0"}
	for i, name := range []string{"s3.port", "s3.port.grpc", "master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc"} {
		args = append(args, "-"+name+"="+ports[i])
	}
	server := exec.Command("weed", args...)
	server.Dir = folder
	fixture.Must(0, server.Start())
	cleanups = append(cleanups, func() { _, _ = server.Process.Kill(), server.Wait() })
	return "http://127.0.0.1:" + ports[0]
})

// s3Shell returns a shell that has keys for the server, and a new bucket on it.
func s3Shell(t *testing.T, bucket string) shell {
	sh := newShell(t, "AWS_ENDPOINT_URL="+seaweed(), "AWS_ACCESS_KEY_ID="+accessKey, "AWS_SECRET_ACCESS_KEY="+secretKey, "AWS_REGION=us-east-1")
	for deadline := time.Now().Add(90 * time.Second); ; time.Sleep(300 * time.Millisecond) {
		_, messages, err := sh.try("curl", curlS3(bucket, "-X", "PUT")...)
		if err == nil {
			return sh
		} else if time.Now().After(deadline) {
			t.Fatal("SeaweedFS did not start: ", messages)
		}
	}
}

// curlS3 returns the arguments of a signed request, so that objects come and go by another client than ours.
func curlS3(object string, args ...string) []string {
	return append(args, "-fsS", "--aws-sigv4", "aws:amz:us-east-1:s3", "--user", accessKey+":"+secretKey, "-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", seaweed()+"/"+object)
}

var batchFlags = []string{"--format=nquads", "--compress=gzip"}

// localBatch writes five archives and their list, and extracts them into the folder "want".
func localBatch(sh shell) (names []string) {
	var list string
	for i := range 5 {
		name := fmt.Sprint("part-", i)
		sh.write("crawl/"+name+".warc.gz", string(fixture.Gzip(fixture.Crawl(name, 200, 1000)...)))
		names, list = append(names, name), list+"crawl/"+name+".warc.gz\n"
	}
	sh.write("warc.paths.gz", string(fixture.Gzip(list)))
	sh.run("itemgraph", append([]string{"batch", "-o", "want", "--prefix", sh.dir, "warc.paths.gz"}, batchFlags...)...)
	return names
}

type report struct {
	Finished, Pages, Triples int
	AlreadyFinished          int `json:"already_finished"`
}

func parseReport(output string) (r report) {
	fixture.Must(0, json.Unmarshal([]byte(output[strings.LastIndex(output, `{"archives"`):]), &r))
	return r
}

func TestS3(t *testing.T) {
	t.Parallel()
	sh := s3Shell(t, "private")
	names := localBatch(sh)
	for _, file := range append(fixture.Must(filepath.Glob(sh.dir+"/crawl/*")), sh.dir+"/warc.paths.gz") {
		sh.run("curl", curlS3("private"+strings.TrimPrefix(file, sh.dir), "-T", file)...)
	}
	command := append([]string{"batch", "--report=-", "-o", "s3://private/out", "--prefix=s3://private", "s3://private/warc.paths.gz"}, batchFlags...)
	if first, again := parseReport(sh.run("itemgraph", command...)), parseReport(sh.run("itemgraph", command...)); first != (report{5, 1000, 2000, 0}) || again != (report{5, 1000, 2000, 5}) {
		t.Errorf("the runs report %+v and %+v", first, again)
	}
	for _, name := range names {
		if sh.run("curl", curlS3("private/out/"+name+".nq.gz")...) != sh.run("cat", "want/"+name+".nq.gz") {
			t.Errorf("%s differs from the local batch's", name)
		}
	}
	if _, messages, _ := sh.try("itemgraph", append(command, "--strict")...); !strings.Contains(messages, "other options") {
		t.Error(messages)
	}

	s3Shell(t, "public").run("curl", curlS3("public/a%20b.html", "-T", sh.write("page.html", fixture.Product("Lamp")))...)
	stranger := newShell(t, "AWS_ENDPOINT_URL="+seaweed(), "AWS_ACCESS_KEY_ID=", "AWS_SECRET_ACCESS_KEY=", "AWS_SHARED_CREDENTIALS_FILE=/dev/null")
	stdout, messages, _ := stranger.try("itemgraph", "s3://public/a b.html", "s3://private/crawl/part-0.warc.gz")
	if !strings.Contains(stdout, "Lamp") || !strings.Contains(messages, "part-0.warc.gz: the server replied 403") {
		t.Errorf("without keys: %s%s", stdout, messages)
	}
}

func TestSparkRetriesAFailedTaskAndRepeatsNothing(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	localBatch(sh)
	// The shipped program runs the shipped binary, but the first time does half of its archives and fails.
	flaky := sh.write("flaky", fmt.Sprintf("#!/bin/sh\nif mkdir %s/failed 2>/dev/null; then head -n 1 | ./itemgraph \"$@\"; exit 1; fi\nexec ./itemgraph \"$@\"\n", sh.dir))
	sh.env = []string{"SPARK_WORKER_DIR=" + sh.dir + "/work", "SPARK_SCALA_VERSION=2.13"}
	output := sh.run("spark-submit", append([]string{
		"--master=local-cluster[2,1,1024]", "--conf=spark.ui.enabled=false", "--files", flaky + "," + filepath.Join(scratch, "bin/itemgraph"),
		filepath.Join(fixture.Root(), "spark/itemgraph_spark.py"), sh.dir + "/warc.paths.gz", sh.dir + "/got",
		"--binary=flaky", "--archives-per-task=3", "--prefix", sh.dir,
	}, batchFlags...)...)
	if got := parseReport(output); got != (report{5, 1000, 2000, 1}) {
		t.Errorf("the job reports %+v", got)
	}
	sh.run("diff", "-r", "want", "got")
}
