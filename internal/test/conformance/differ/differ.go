// Package differ makes the same calls to encoding/json and to briskjson. Each function
// returns nil if a caller could not tell the two apart, and otherwise an error that shows the difference.
package differ

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/json"
)

// A library is the API that encoding/json and our package json have in common.
type library struct {
	marshal       func(any) ([]byte, error)
	marshalIndent func(any, string, string) ([]byte, error)
	unmarshal     func([]byte, any) error
	valid         func([]byte) bool
	compact       func(*bytes.Buffer, []byte) error
	indent        func(*bytes.Buffer, []byte, string, string) error
	htmlEscape    func(*bytes.Buffer, []byte)
	newEncoder    func(io.Writer) encoder
	newDecoder    func(io.Reader) decoder
}

type encoder interface {
	Encode(any) error
	SetEscapeHTML(bool)
	SetIndent(prefix, indent string)
}

type decoder interface {
	Decode(any) error
	Token() (std.Token, error)
	More() bool
	InputOffset() int64
	Buffered() io.Reader
	UseNumber()
	DisallowUnknownFields()
}

var (
	// oracle is the reference, whose results are right by definition.
	oracle = &library{
		std.Marshal, std.MarshalIndent, std.Unmarshal, std.Valid, std.Compact, std.Indent, std.HTMLEscape,
		func(w io.Writer) encoder { return std.NewEncoder(w) },
		func(r io.Reader) decoder { return std.NewDecoder(r) },
	}
	ours = &library{
		json.Marshal, json.MarshalIndent, json.Unmarshal, json.Valid, json.Compact, json.Indent, json.HTMLEscape,
		func(w io.Writer) encoder { return json.NewEncoder(w) },
		func(r io.Reader) decoder { return json.NewDecoder(r) },
	}
)

// An experiment uses a library and describes all that it saw.
type experiment func(*library) string

func (e experiment) run(lib *library) (seen string, panicked bool) {
	defer func() {
		if p := recover(); p != nil {
			seen, panicked = describePanic(p), true
		}
	}()
	return e(lib), false
}

// describePanic gives the frames between the panic and this package.
func describePanic(p any) string {
	_, stack, _ := strings.Cut(string(debug.Stack()), "\npanic(")
	stack, _, _ = strings.Cut(stack, "/conformance/differ.")
	lines := strings.Split(stack, "\n")
	return fmt.Sprintf("panic: %v\n%s", p, strings.Join(lines[min(2, len(lines)-1):len(lines)-1], "\n"))
}

// compare runs e on both libraries. Where encoding/json panics, nothing is promised.
func (e experiment) compare() error {
	want, panicked := e.run(oracle)
	if panicked {
		return nil
	}
	got, panicked := e.run(ours)
	switch {
	case got == want || e.varies(want):
		return nil
	case panicked:
		return fmt.Errorf("want:  %s\ngot:   %s", dump.Clip(want), got)
	}
	return errors.New(dump.Contrast(want, got))
}

// varies reports whether encoding/json can disagree with itself. The order of a
// map decides which bad key it blames, and how it sorts keys with the same text.
func (e experiment) varies(first string) bool {
	for range min(200, 1<<20/(len(first)+1)) {
		if again, _ := e.run(oracle); again != first {
			return true
		}
	}
	return false
}

func quote(b []byte) string { return dump.Clip(fmt.Sprintf("%#q", b)) }
