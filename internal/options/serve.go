package options

import "time"

// Serve says how to run the service.
type Serve struct {
	Listen     string
	AllowFetch bool
	Timeout    time.Duration
	MaxMemory  int
	Quiet      bool
}

// The service's defaults.
const (
	ServiceTimeout = 30 * time.Second
	ServiceMemory  = 256 << 20
)

func serveRows() []Option {
	return []Option{{
		Name: "listen", Placeholder: "ADDRESS", Default: "127.0.0.1:8080",
		Help:     "Where to listen. Write 0.0.0.0:8080 for every interface.",
		Value:    textValue(func(v *Values) *string { return &v.Serve.Listen }),
		Commands: ServeCommand,
	}, {
		Name:     "allow-fetch",
		Help:     "Let ?url= fetch pages from public addresses.",
		Value:    switchValue(func(v *Values) *bool { return &v.Serve.AllowFetch }),
		Commands: ServeCommand,
	}, {
		Name: "timeout", Default: ServiceTimeout.String(),
		Help:     "Time for one request.",
		Value:    durationValue(func(v *Values) *time.Duration { return &v.Serve.Timeout }),
		Commands: ServeCommand,
	}, {
		Name: "max-memory", Default: sizeText(ServiceMemory),
		Help:     "Bytes of bodies and replies to hold at once. Past it, requests get 503.",
		Value:    amountValue(func(v *Values) *int { return &v.Serve.MaxMemory }),
		Commands: ServeCommand,
	}, {
		Name: "quiet", Short: "q",
		Help:     "Do not log each request.",
		Value:    switchValue(func(v *Values) *bool { return &v.Serve.Quiet }),
		Commands: ServeCommand,
	}}
}
