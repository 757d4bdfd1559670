package main

import (
	"bytes"
	"fmt"
	"reflect"
	"runtime/debug"

	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
)

// methodCalls has the calls of the current line. It shows those whose results are undone or overwritten too.
var methodCalls []string

// Logged has a method that logs its argument, and sometimes fails.
type Logged struct{ Count int }

// UnmarshalJSON implements json.Unmarshaler.
func (l *Logged) UnmarshalJSON(b []byte) error {
	methodCalls = append(methodCalls, fmt.Sprintf("JSON %q", b))
	if len(b) < 2<<10 { // The engine gives no spare capacity to a value that is most of a long input.
		methodCalls = append(methodCalls, fmt.Sprint("with capacity ", cap(b)))
	}
	if l.Count++; len(b)%4 != 0 {
		return nil
	}
	return specimen.FailureFor(b)
}

// LoggedText gives a different map key on each call, even for the same text.
type LoggedText int

// UnmarshalText implements encoding.TextUnmarshaler.
func (l *LoggedText) UnmarshalText(b []byte) error { //nolint:unparam // the interface has the result
	methodCalls = append(methodCalls, fmt.Sprintf("Text %q", b))
	*l += LoggedText(len(methodCalls))
	return nil
}

// Kind is embedded, so that errors within it have a path that differs by the fork's version.
type Kind struct {
	Kind string  `json:"kind"`
	When *Logged `json:"when"`
}

// Object has the kinds of members that an object of Kubernetes has.
type Object struct {
	Kind   `json:",inline"`
	Labels map[string]string   `json:"labels"`
	Limits map[string]Logged   `json:"limits"`
	Ports  map[int]*Object     `json:"ports"`
	Keyed  map[LoggedText]Kind `json:"keyed"`
	Items  []Object            `json:"items"`
	Pair   [1]Kind             `json:"pair"`
	Data   []byte              `json:"data"`
	Extra  any                 `json:"extra"`
}

var ownTypes = []reflect.Type{
	reflect.TypeFor[Object](), reflect.TypeFor[Object](), reflect.TypeFor[Logged](), reflect.TypeFor[LoggedText](),
	reflect.TypeFor[any](), reflect.TypeFor[map[string]any](),
}

// onEngine finds out who calls its method.
type onEngine bool

func (o *onEngine) UnmarshalJSON([]byte) error { //nolint:unparam // the interface has the result
	*o = onEngine(bytes.Contains(debug.Stack(), []byte("/engine/decode.")))
	return nil
}

func printForwarded() {
	var forwarded []string
	for _, entry := range entryPoints {
		var list [1]onEngine
		if entry.decode([]byte("[0]"), &list); list[0] {
			forwarded = append(forwarded, entry.name)
		}
	}
	fmt.Fprintln(out, forwarded)
}
