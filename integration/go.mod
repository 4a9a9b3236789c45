module github.com/itemgraph/itemgraph/integration

go 1.26.0

ignore node_modules

require (
	github.com/chromedp/cdproto v0.160.1
	github.com/chromedp/chromedp v0.24.0
	github.com/itemgraph/itemgraph v0.0.0
)

require (
	github.com/go-json-experiment/json v1.27.2 // indirect
	github.com/segmentio/asm v1.2.1 // indirect
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/itemgraph/itemgraph => ..

ignore ./node_modules
