// Package disk reads and writes a home's versioned JSON files, and holds its lock. It does not know what they say.
package disk

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rookery/engine/message"
	"rookery/lockstep/archive"
)

// ErrInUse says that another program holds a folder.
var ErrInUse = message.Errorf("another Rookery program is using it")

// Versioned is embedded in each JSON file's type.
type Versioned struct {
	Version int `json:"version"`
}

// Current is the one format version that this program reads and writes.
var Current = Versioned{1}

// ReadJSON fills in what a file has, and leaves the rest of the value as it is.
func ReadJSON[T any](path string, value *T) error {
	data, err := archive.ReadFile(path)
	if err != nil {
		return err
	}
	return ParseJSON(path, data, value)
}

// embedded finds the names of Go's in a field's path, which the file does not have.
var embedded = regexp.MustCompile(`\b[A-Z]\w*\.`)

// ParseJSON is ReadJSON for a file that has been read.
func ParseJSON[T any](path string, data []byte, value *T) (err error) {
	// Editors on Windows add a byte-order mark, or save as UTF-16.
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return message.Errorf("%s: %w", path, err)
	}
	if !utf8.Valid(data) {
		return message.Errorf("%s: it is not saved as UTF-8", path)
	}
	var header Versioned
	if err = json.Unmarshal(data, &header); err == nil {
		if header.Version != Current.Version {
			return message.Errorf("%s: it has format version %d, and this program reads %d",
				path, header.Version, Current.Version)
		}
		err = json.Unmarshal(data, value)
	}
	line := func(offset int64) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return message.Errorf("%s:%d: %w", path, line(syntax.Offset), err)
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return message.Errorf("%s:%d: %q cannot be this %s", path, line(mistyped.Offset),
			embedded.ReplaceAllString(mistyped.Field, ""), mistyped.Value)
	}
	if err != nil {
		return message.Errorf("%s: %w", path, err)
	}
	return nil
}

// FormatJSON gives what WriteJSON would write.
func FormatJSON[T any](value T) ([]byte, error) {
	data, err := json.MarshalIndent(value, "", "  ")
	return append(data, '\n'), err
}

// WriteJSON replaces a file in one step, and returns once it is synced.
func WriteJSON[T any](path string, value T) error {
	data, err := FormatJSON(value)
	if err != nil {
		return err
	}
	return archive.WriteFile(path, data)
}

// IsOfLaterVersion tells a file that a later program wrote from a damaged one.
func IsOfLaterVersion(data []byte) bool {
	var header Versioned
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return err == nil && json.Unmarshal(text, &header) == nil && header.Version > Current.Version
}
