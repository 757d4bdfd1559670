// Package kubernetes is the engine as sigs.k8s.io/json calls it in a whole build. No source file imports it:
// "briskjson go" links it in, and adds forward.go.txt to that module's fork of encoding/json.
package kubernetes

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Engine has the methods of briskEngine in forward.go.txt.
type Engine struct{ decoding *decode.Kubernetes }

// NewEngine returns the engine that the forwarder is given.
func NewEngine() *Engine { return &Engine{decode.NewKubernetes()} }

// Call is briskCall in forward.go.txt. Neither package can import the other, so the type has no name.
type Call = struct {
	CaseSensitive, PreserveInts, UseNumber bool
	ReportUnknown, ReportDuplicates        bool
	InStream, NamesEmbedded                bool
	Report                                 func(path string, isDuplicate bool) bool
}

// Outcome is briskOutcome in forward.go.txt, and has the fields of [decode.KubernetesOutcome].
type Outcome = struct {
	IsRefused bool
	Err       error
	Struct    reflect.Type
	Fields    []string
}

// Unmarshal decodes data into the value that v points to.
func (e *Engine) Unmarshal(data []byte, v any, call Call) Outcome {
	settings := decode.KubernetesCall{NamesEmbedded: call.NamesEmbedded, Report: call.Report}
	if call.CaseSensitive {
		settings.Flags |= decode.CaseSensitive
	}
	if call.UseNumber {
		settings.Flags |= decode.UseNumber
	} else if call.PreserveInts {
		settings.Flags |= decode.UseInt64
	}
	if call.ReportUnknown {
		settings.Flags |= decode.DisallowUnknownFields
	}
	if call.ReportDuplicates {
		settings.Flags |= decode.RejectDuplicateKeys
	}
	if call.InStream {
		settings.Mode = decode.Checked
	}
	return e.decoding.Unmarshal(data, v, settings)
}

// FindEnd returns the offset after the array or object that comes next in a stream. It returns 0 at bad syntax, at any other
// kind of value, and if readMore returns nil. That function otherwise returns unread again, with what it has added.
func (*Engine) FindEnd(unread []byte, readMore func() []byte) int {
	scanner := scan.Scanner{MaxDepth: scan.MaxDepth}
	for at := 0; ; {
		if scanner.Depth() == 0 {
			// Where a scalar ends is known only from the next byte, and the fork has its own rules for that one.
			if at = scan.SkipSpace(unread, at); at < len(unread) && !scan.IsOpener(unread[at]) {
				return 0
			}
		}
		var status scan.Status
		switch at, status = scanner.Scan(unread, at, false); status {
		case scan.Done:
			return at
		case scan.Invalid:
			return 0
		}
		if unread = readMore(); unread == nil {
			return 0
		}
	}
}
