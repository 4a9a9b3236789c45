//go:build integration

package integration

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// WebDriver's codes for keys. A modifier stays down for the rest of the keys.
const (
	shift   = "\uE008"
	control = "\uE009"
)

// A firefox drives Firefox through Marionette, its own protocol, which needs no other program.
// https://firefox-source-docs.mozilla.org/testing/marionette/Protocol.html
type firefox struct {
	t          testing.TB
	connection net.Conn
	replies    *bufio.Reader
}

type arguments = map[string]any

// firefoxSettings send all but loopback to a proxy, with no way around it. Marionette chooses its own port.
const firefoxSettings = `
user_pref("marionette.port", 0);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]d);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", %[1]d);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.failover_direct", false);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// newFirefox starts a Firefox that can reach only loopback. It calls home as it starts, so a proxy refuses it.
func newFirefox(t testing.TB) firefox {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	profile := newShell(t)
	profile.write("user.js", fmt.Sprintf(firefoxSettings, proxy.Listener.Addr().(*net.TCPAddr).Port))

	command := exec.Command("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile.dir)
	command.Env = append(os.Environ(), "HOME="+profile.dir, "MOZ_CRASHREPORTER_DISABLE=1",
		"http_proxy="+proxy.URL, "https_proxy="+proxy.URL, "no_proxy=")
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	fixture.Must(0, command.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
		_ = command.Wait()
	})

	var port []byte
	for deadline := time.Now().Add(2 * patience); len(port) == 0; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("Firefox did not start")
		}
		port, _ = os.ReadFile(filepath.Join(profile.dir, "MarionetteActivePort"))
	}
	connection := fixture.Must(net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port))))
	t.Cleanup(func() { connection.Close() })
	f := firefox{t, connection, bufio.NewReader(connection)}
	f.receive() // its greeting
	f.call("WebDriver:NewSession", nil)
	return f
}

// receive returns a message, which comes after its length and a colon.
func (f firefox) receive() []byte {
	fixture.Must(0, f.connection.SetDeadline(time.Now().Add(2*patience)))
	var length int
	fixture.Must(fmt.Fscanf(f.replies, "%d:", &length))
	message := make([]byte, length)
	fixture.Must(io.ReadFull(f.replies, message))
	return message
}

// call returns the value of a command.
func (f firefox) call(command string, with arguments) any {
	f.t.Helper()
	message := fixture.Must(json.Marshal([]any{0, 1, command, with}))
	fixture.Must(fmt.Fprintf(f.connection, "%d:%s", len(message), message))
	var kind, id int
	var failure any
	var result struct{ Value any }
	fixture.Must(0, json.Unmarshal(f.receive(), &[]any{&kind, &id, &failure, &result}))
	if failure != nil {
		f.t.Fatalf("%s %v: %v", command, with, failure)
	}
	return result.Value
}

func (f firefox) eval(expression string) string {
	f.t.Helper()
	return f.call("WebDriver:ExecuteScript", arguments{"script": "return " + asText(expression)}).(string)
}

func (f firefox) expectPart(expression, want string) {
	f.t.Helper()
	await(f.t, expression, want, strings.Contains, func() (string, error) { return f.eval(expression), nil })
}

func (f firefox) find(selector string) any {
	f.t.Helper()
	const elementKey = "element-6066-11e4-a52e-4f735466cecf"
	element := f.call("WebDriver:FindElement", arguments{"using": "css selector", "value": selector})
	return element.(arguments)[elementKey]
}

func (f firefox) click(selector string) {
	f.t.Helper()
	f.call("WebDriver:ElementClick", arguments{"id": f.find(selector)})
}

func (f firefox) press(selector, keys string) {
	f.t.Helper()
	f.call("WebDriver:ElementSendKeys", arguments{"id": f.find(selector), "text": keys})
}
