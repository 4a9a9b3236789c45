// Package lintconfig reads the file that says how a site is to be linted.
package lintconfig

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/BurntSushi/toml"
	"github.com/bmatcuk/doublestar/v4"

	"github.com/itemgraph/itemgraph/lint"
)

// DefaultPath is the file that is read if it exists and no other is named.
const DefaultPath = "itemgraph.toml"

// A Config is the content of the file. Its paths are relative to the file's folder.
type Config struct {
	FailOn   string `toml:"fail-on"`
	Baseline string
	Checks
	Paths []struct {
		Match string
		Checks
	}

	Path    string `toml:"-"`
	folder  string
	matched []atomic.Bool // for each of Paths
}

// Checks are what can differ from page to page.
type Checks struct {
	Profile string
	Rules   lint.Severities
	Require []lint.Requirement
}

// Load reads the file at a path, or for "" the default one if there is one.
func Load(path string) (*Config, error) {
	c := &Config{Path: cmp.Or(path, DefaultPath), folder: filepath.Dir(path)}
	data, err := os.ReadFile(c.Path)
	if path == "" && errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return nil, err
	}
	if err := c.parse(string(data)); err != nil {
		return nil, fmt.Errorf("%s: %w", c.Path, err)
	}
	if c.Baseline != "" && !filepath.IsAbs(c.Baseline) {
		c.Baseline = filepath.Join(c.folder, c.Baseline)
	}
	return c, nil
}

func (c *Config) parse(text string) error {
	keys, err := toml.Decode(text, c)
	if err != nil {
		return err
	}
	if unknown := keys.Undecoded(); len(unknown) > 0 {
		return fmt.Errorf("unknown key %q", unknown[0].String())
	}
	for _, section := range c.Paths {
		if section.Match == "" || !doublestar.ValidatePattern(section.Match) {
			return fmt.Errorf("[[paths]] needs a pattern such as \"products/**\" in match, not %q", section.Match)
		}
		if err := section.check(); err != nil {
			return err
		}
	}
	if _, err := ParseFailOn(c.FailOn); err != nil {
		return err
	}
	c.matched = make([]atomic.Bool, len(c.Paths))
	return c.check()
}

func (c Checks) check() error { return cmp.Or(lint.CheckProfile(c.Profile), c.Rules.Check()) }

// ParseFailOn returns the least severity that fails a run, or [lint.Off] if none does.
func ParseFailOn(text string) (lint.Severity, error) {
	switch text {
	case "", "error":
		return lint.Error, nil
	case "warning":
		return lint.Warning, nil
	case "never":
		return lint.Off, nil
	}
	return lint.Off, fmt.Errorf("fail-on: %q is not error, warning or never", text)
}

// For returns the checks for a page: the file's own, then those of each section
// whose pattern matches its path or its address, then the overrides. It may be called from many goroutines.
func (c *Config) For(page, address string, overrides Checks) Checks {
	checks := Checks{Rules: lint.Severities{}}
	add := func(more Checks) {
		checks.Profile = cmp.Or(more.Profile, checks.Profile)
		maps.Copy(checks.Rules, more.Rules)
		checks.Require = slices.Concat(checks.Require, more.Require)
	}
	add(c.Checks)
	for i, section := range c.Paths {
		pattern := strings.TrimPrefix(section.Match, "./")
		if doublestar.MatchUnvalidated(pattern, Relative(c.folder, page)) ||
			doublestar.MatchUnvalidated(pattern, address) {
			c.matched[i].Store(true)
			add(section.Checks)
		}
	}
	add(overrides)
	return checks
}

// Unmatched returns the patterns that no page given to [Config.For] has matched.
func (c *Config) Unmatched() (patterns []string) {
	for i, section := range c.Paths {
		if !c.matched[i].Load() {
			patterns = append(patterns, section.Match)
		}
	}
	return patterns
}

// Relative returns a page's path from a folder, with forward slashes, so that it
// is the same from any working directory and on any machine. A URL stays as it is.
func Relative(folder, page string) string {
	if strings.Contains(page, "://") {
		return page
	}
	from, fromErr := filepath.Abs(folder)
	to, toErr := filepath.Abs(page)
	if relative, err := filepath.Rel(from, to); errors.Join(fromErr, toErr, err) == nil {
		page = relative
	}
	return filepath.ToSlash(page)
}
