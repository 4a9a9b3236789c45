//go:build integration

package integration

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

var (
	screenshots = flag.String("screenshots", "", "a `folder` in which to save pictures of the playground")
	pictured    = flag.String("pictured", "", "`files`, parted by commas, to picture in every view at three sizes")
)

// TestScreenshots takes the README's picture, playground.png, and those of any other pages.
func TestScreenshots(t *testing.T) {
	if *screenshots == "" {
		t.Skip("give -screenshots FOLDER to take them")
	}
	p := openPlayground(t, newBrowser(t), serve(t))
	p.resize(1280, 720, "light")
	p.click("[data-key='cell price']")
	p.picture("playground")
	defer p.pictureControls()
	for _, file := range strings.FieldsFunc(*pictured, func(r rune) bool { return r == ',' }) {
		p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
		p.expectPart(statusLine, "Opened "+filepath.Base(file))
		p.resize(1280, 760, "light")
		p.pictureViews(filepath.Base(file) + "-desktop-")
		p.resize(375, 740, "dark")
		p.pictureViews(filepath.Base(file) + "-phone-")
		p.resize(320, 568, "light")
		p.pictureViews(filepath.Base(file) + "-narrow-")
	}
}

func (b browser) resize(width, height int64, scheme string) {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	fixture.Must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}))
	b.do(chromedp.EmulateViewport(width, height))
}

// pictureControls shows what the narrowest phone has to open.
func (b browser) pictureControls() {
	b.resize(320, 568, "light")
	for _, control := range []string{"options", "enlarge", "show-versions"} {
		b.click("#" + control)
		time.Sleep(200 * time.Millisecond)
		b.picture("narrow-" + control)
	}
	b.resize(1280, 760, "light")
	b.picture("desktop-versions")
}

func (b browser) pictureViews(prefix string) {
	for _, view := range views {
		b.click("#tab-" + view)
		b.picture(prefix + view)
	}
	b.click("#tab-overview")
	b.expect(`$("#view").ariaBusy`, "false")
	b.eval(`[$(".nulls summary"), $$("[data-key^='cell ']").at(-1)].forEach((part) => part?.click())`)
	b.picture(prefix + "cell")
}

func (b browser) picture(name string) {
	b.expect(`$("#view").ariaBusy`, "false")
	png := fixture.Must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot()))
	fixture.Must(0, os.WriteFile(filepath.Join(*screenshots, name+".png"), png, 0o644))
}
