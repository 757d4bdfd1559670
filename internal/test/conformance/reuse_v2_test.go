//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package conformance

import (
	"bytes"
	"encoding/json/jsontext"
	stdv2 "encoding/json/v2"
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"weak"

	jsonv2 "github.com/briskjson/briskjson/json/v2"
)

type writing struct {
	write *func(*jsontext.Encoder) error
}

func (w writing) MarshalJSONTo(e *jsontext.Encoder) error { return (*w.write)(e) }

func TestV2FailedMethodShowsNoEarlierOutput(t *testing.T) {
	secret := writing{new(func(e *jsontext.Encoder) error {
		return e.WriteToken(jsontext.String(strings.Repeat("secret", 1000)))
	})}
	// A long name makes the coder move to a buffer of its own, and not flush it.
	for name, write := range map[string]func(*jsontext.Encoder) error{
		"long name": func(e *jsontext.Encoder) error {
			return stdv2.MarshalEncode(e, map[string]chan int{strings.Repeat("k", 100_000): nil})
		},
		"long string": func(e *jsontext.Encoder) error {
			return errors.Join(e.WriteToken(jsontext.String(strings.Repeat("k", 100_000))), io.ErrClosedPipe)
		},
	} {
		for _, v := range []any{[]any{1, writing{&write}}, map[writing]int{{&write}: 1}} {
			_, err := jsonv2.Marshal(secret)
			succeed(err)
			got, err := jsonv2.Marshal(v)
			if want, _ := stdv2.Marshal(v); err == nil || !bytes.HasPrefix(want, bytes.TrimRight(got, ",")) {
				t.Errorf("%s in %T: got %.40q, %v, want a prefix of %.40q", name, v, got, err != nil, want)
			}
		}
	}
}

func TestV2KeepsNoErrorOfAReader(t *testing.T) {
	cause := &jsontext.SyntacticError{Err: io.ErrClosedPipe}
	kept := weak.Make(cause)
	if err := jsonv2.UnmarshalRead(iotest.ErrReader(cause), new(int)); err == nil {
		t.Fatal("no error")
	}
	if runtime.GC(); kept.Value() != nil {
		t.Error("the error is still reachable")
	}
}

// failsElsewhere returns the error of a call with a coder of its own.
type failsElsewhere struct{}

func (failsElsewhere) MarshalJSONTo(*jsontext.Encoder) error {
	_, err := stdv2.Marshal([]any{1, make(chan int)})
	return err
}

func TestV2ErrorOfAnotherCallKeepsItsPlace(t *testing.T) {
	marshalsAlike(t, struct{ Before, A []failsElsewhere }{A: make([]failsElsewhere, 1)})
}
