package batch

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// The names of a batch's own files start with an underscore, so that Spark and Hive pass over them.
const (
	manifestName = "_batch.json"
	reportFolder = "_reports"
)

// formatVersion covers the manifest, the reports and the names of the files.
// Every release reads all earlier versions.
const formatVersion = 1

// A manifest records how a folder's results were made.
type manifest struct {
	Version int `json:"version"`
	// Options holds only those that differ from their defaults, so that a new option leaves old folders valid.
	Options map[string]string `json:"options"`
}

// A MixError says that a folder cannot take the results of this run.
type MixError struct{ Reason string }

func (e *MixError) Error() string { return e.Reason + "; use another folder" }

// claim makes sure that the folder is a batch with these options.
func claim(s store, options map[string]string) error {
	data, err := s.read(manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		// Another run may get there first, so what counts is what is read back.
		writeErr := write(s, manifestName, marshal(manifest{formatVersion, options}))
		if data, err = s.read(manifestName); err != nil && writeErr != nil {
			err = writeErr
		}
	}
	if err != nil {
		return err
	}
	var stored manifest
	err = json.Unmarshal(data, &stored)
	switch {
	case stored.Version > formatVersion:
		return &MixError{fmt.Sprintf("the folder has format version %d, and this itemgraph knows only up to %d", stored.Version, formatVersion)}
	case err != nil || stored.Version < 1:
		return &MixError{"the folder's " + manifestName + " is damaged"}
	case !maps.Equal(stored.Options, options):
		return &MixError{fmt.Sprintf("the folder holds results made with other options (%s), not these (%s)", describe(stored.Options), describe(options))}
	}
	return nil
}

func describe(options map[string]string) string {
	var flags []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		flags = append(flags, "--"+name+"="+options[name])
	}
	return strings.Join(flags, " ")
}

func marshal(value any) []byte {
	data, _ := json.MarshalIndent(value, "", "  ") // strings and numbers cannot fail
	return append(data, '\n')
}
