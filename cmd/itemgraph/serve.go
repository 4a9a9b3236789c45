package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"golang.org/x/net/netutil"

	"github.com/itemgraph/itemgraph/internal/cli/usage"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/server"
)

func serveCommand() command {
	return command{run: runServe, Command: usage.Command{
		Name:    "serve",
		Summary: "Run the HTTP service and the playground.",
		Detail:  serveDetail,
		Options: options.ServeCommand,
	}}
}

const serveDetail = `Examples:

	itemgraph serve
	curl --data-binary @page.html 'http://127.0.0.1:8080/extract?format=turtle&base=https://example.org/'

The playground is at /, and the OpenAPI document at /openapi.json.`

const (
	maxConnections = 4096
	maxHeaderBytes = 32 << 10
)

func runServe(env *environment, v *options.Values, _ []string) error {
	listener, err := net.Listen("tcp", v.Serve.Listen)
	if err != nil {
		return err
	}
	log := slog.New(slog.NewJSONHandler(display.Escaping(os.Stderr), nil))
	settings := server.Options{
		AllowFetch: v.Serve.AllowFetch,
		UserAgent:  userAgent(),
		Workers:    v.Inputs.Workers(),
		Timeout:    cmp.Or(v.Serve.Timeout, options.ServiceTimeout),
		Memory:     v.Serve.MaxMemory,
		Limits:     v.Limits,
		Registry:   v.Extraction.Registry.Parsed,
	}
	if !v.Serve.Quiet {
		settings.Log = log
	}
	limitHeap(mostLive(&settings))
	service := &http.Server{
		Handler:           server.New(settings),
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelError),
		ReadHeaderTimeout: min(settings.Timeout, 10*time.Second),
		IdleTimeout:       time.Minute,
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
	grace, cancel := context.WithTimeout(context.Background(), settings.Timeout+5*time.Second)
	defer cancel()
	if err := service.Shutdown(grace); errors.Is(err, context.DeadlineExceeded) {
		return service.Close()
	}
	return nil
}

// mostLive estimates the memory in use when the budget is spent and every worker has a page at the limits.
func mostLive(o *server.Options) int64 {
	const growth = 4     // of a page into its tree, and of a result into its buffers
	const most = 1 << 40 // keeps the sum from overflowing
	page := min(int64(o.Limits.PageSize), most) + min(int64(o.Limits.ResultSize), most)
	return min(int64(o.Memory), most) + int64(o.Workers)*growth*page
}
