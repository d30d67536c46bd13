package app

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rookery/lockstep/archive"
)

// fileVersion is the format version of the home's JSON files.
const fileVersion = 1

type versioned struct {
	Version int `json:"version"`
}

// readJSON fills in what a file has, and leaves the rest of the value as it is.
func readJSON[T any](path string, value *T) error {
	data, err := archive.ReadFile(path)
	if err != nil {
		return err
	}
	return parseJSON(path, data, value)
}

func parseJSON[T any](path string, data []byte, value *T) (err error) {
	// Editors on Windows add a byte-order mark, or save as UTF-16.
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if !utf8.Valid(data) {
		return fmt.Errorf("%s: it is not saved as UTF-8", path)
	}
	var header versioned
	if err = json.Unmarshal(data, &header); err == nil {
		if header.Version != fileVersion {
			return fmt.Errorf("%s: it has format version %d, and this program reads %d", path, header.Version, fileVersion)
		}
		err = json.Unmarshal(data, value)
	}
	line := func(offset int64) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: %w", path, line(syntax.Offset), err)
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s:%d: %q cannot be this %s", path, line(mistyped.Offset), mistyped.Field, mistyped.Value)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func formatJSON[T any](value T) ([]byte, error) {
	data, err := json.MarshalIndent(value, "", "  ")
	return append(data, '\n'), err
}

func writeJSON[T any](path string, value T) error {
	data, err := formatJSON(value)
	if err != nil {
		return err
	}
	return archive.WriteFile(path, data)
}
