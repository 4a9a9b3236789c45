package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime"
	"time"

	"golang.org/x/net/netutil"

	"github.com/itemgraph/itemgraph/internal/settings"
	"github.com/itemgraph/itemgraph/server"
)

type serveCommand struct {
	Listen     string          `default:"127.0.0.1:8080" placeholder:"ADDRESS" help:"Where to listen; 127.0.0.1:8080 by default. Write 0.0.0.0:8080 for every interface."`
	AllowFetch bool            `help:"Let ?url= fetch pages from public addresses."`
	Jobs       uint            `short:"j" placeholder:"N" help:"Pages to work on at once; all cores by default."`
	Timeout    time.Duration   `default:"30s" help:"Time for one request."`
	MaxMemory  settings.Amount `placeholder:"256MiB" help:"Bytes of bodies and replies to hold at once. Past it, requests get 503."`
	Quiet      bool            `short:"q" help:"Do not log each request."`
	registryFlag

	settings.Limits `group:"limits"`
}

// Help gives the examples in --help.
func (*serveCommand) Help() string {
	return `Examples:

	itemgraph serve
	curl --data-binary @page.html 'http://127.0.0.1:8080/extract?format=turtle&base=https://example.org/'

The playground is at /, and the OpenAPI document at /openapi.json.`
}

const (
	maxConnections = 4096
	maxHeaderBytes = 32 << 10
)

func (c *serveCommand) Run(env *environment) error {
	registry, err := c.loadRegistry()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return err
	}
	log := slog.New(slog.NewJSONHandler(os.Stderr, nil))
	options := server.Options{
		AllowFetch: c.AllowFetch, Workers: int(min(c.Jobs, maxJobs)), Timeout: c.Timeout, Memory: int(c.MaxMemory),
		Limits: c.Limits.Set(), Registry: registry, UserAgent: userAgent(),
	}
	if !c.Quiet {
		options.Log = log
	}
	limitHeap(mostLive(&options))
	service := &http.Server{
		Handler: server.New(options), MaxHeaderBytes: maxHeaderBytes, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelError),
		ReadHeaderTimeout: min(c.Timeout, 10*time.Second), IdleTimeout: time.Minute,
	}
	log.Info("listening", "url", "http://"+listener.Addr().String()+"/", "version", version())
	failed := make(chan error, 1)
	go func() { failed <- service.Serve(netutil.LimitListener(listener, maxConnections)) }()
	select {
	case err := <-failed:
		return err
	case <-env.ctx.Done():
	}
	log.Info("shutting down")
	grace, cancel := context.WithTimeout(context.Background(), c.Timeout+5*time.Second)
	defer cancel()
	if err := service.Shutdown(grace); errors.Is(err, context.DeadlineExceeded) {
		return service.Close()
	}
	return nil
}

// mostLive estimates the memory in use when the budget is spent and every worker has a page at the limits.
func mostLive(o *server.Options) int64 {
	const growth = 4 // of a page into its tree, and of a result into its buffers
	defaults := server.DefaultLimits()
	page := int64(cmp.Or(o.Limits.PageSize, defaults.PageSize)) + int64(cmp.Or(o.Limits.ResultSize, defaults.ResultSize))
	return int64(cmp.Or(o.Memory, server.DefaultMemory)) + int64(cmp.Or(o.Workers, runtime.GOMAXPROCS(0)))*growth*min(page, 1<<40)
}
