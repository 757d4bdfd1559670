package differ

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
)

// A Call is one step in the use of a Decoder.
type Call byte

// The calls. Larger values wrap around, so any bytes make a script.
const (
	CallToken Call = iota
	CallMore
	CallDecodeAny
	CallDecodeRaw
	CallDecodeStruct
	CallDecodeInt
	CallDecodeString
	CallDecodeNonPointer
	CallUseNumber
	CallDisallowUnknownFields
	callCount
)

// A Fault is what goes wrong with a reader.
type Fault byte

// The faults. Larger values wrap around.
const (
	FaultNone          Fault = iota
	FaultEOFWithData         // the last bytes come together with io.EOF
	FaultError               // every read from some point on fails
	FaultErrorWithData       // the same, starting with the read that reaches that point
	FaultErrorOnce           // one read fails, and then the data goes on
	FaultEOFOnce             // one read gives io.EOF, and then the data goes on
	FaultUnexpectedEOF       // the reader's own error is io.ErrUnexpectedEOF
	FaultEmptyRead           // one read gives neither data nor an error
	faultCount
)

// A Script says how input reaches a Decoder, and what is asked of it.
type Script struct {
	Input   []byte
	Chunks  []byte // each is one less than the size of a chunk; they repeat; none means one chunk
	Fault   Fault
	FaultAt int
	Calls   []Call
}

// Stream compares, after each call of the script, its results, InputOffset, and
// Buffered together with what the reader still holds.
func Stream(script Script) error {
	if script.splitsNumber() {
		return nil
	}
	want := script.play(oracle, len(script.Input))
	got := script.play(ours, len(script.Input))
	if slices.Equal(want, got) {
		return nil
	}
	// How much encoding/json happens to have buffered shows in a few messages and
	// offsets. The size of a buffer is not promised, so any of its answers will do.
	answers := [][]string{want, script.play(oracle, 1), script.play(oracle, 61)}
	for i := range min(len(want), len(got)) {
		if !slices.ContainsFunc(answers, func(lines []string) bool { return i < len(lines) && lines[i] == got[i] }) {
			return fmt.Errorf("a Decoder with chunks %v, fault %d at %d, calls %v\ninput: %s\nafter: %s\n%s",
				script.Chunks, script.Fault%faultCount, script.FaultAt, script.Calls[:i+1], quote(script.Input),
				strings.Join(want[max(0, i-4):i], "\n       "), dump.Contrast(want[i], got[i]))
		}
	}
	return nil
}

// splitsNumber reports whether the newer encoding/json would take a temporary
// io.EOF for the end of a number, read on, and so misread valid input.
func (s Script) splitsNumber() bool {
	before := s.Input[:min(s.FaultAt, len(s.Input))]
	return specimen.V2 && s.Fault%faultCount == FaultEOFOnce && len(bytes.TrimRight(before, "0123456789")) < len(before)
}

// play returns a line for each call. No read gives more than limit bytes.
func (s Script) play(lib *library, limit int) (lines []string) {
	defer func() {
		if p := recover(); p != nil && lib == ours {
			lines = append(lines, fmt.Sprint("panic: ", p))
		}
	}()
	r := &scriptedReader{Script: s, limit: limit}
	r.Fault, r.FaultAt = s.Fault%faultCount, min(s.FaultAt, len(s.Input))
	dec := lib.newDecoder(r)
	var results []any
	for _, call := range s.Calls {
		name, result, err := (call % callCount).on(dec)
		results = append(results, result)
		lines = append(lines, fmt.Sprintf("%s: %s; InputOffset %d; %s", name, dump.Error(err), dec.InputOffset(), r.unread(dec)))
	}
	// Results are read last, in case one shares memory with the Decoder's buffer.
	for i, result := range results {
		lines[i] += "; " + dump.Value(result)
	}
	return lines
}

func (c Call) on(dec decoder) (name string, result any, err error) {
	switch c {
	case CallToken:
		token, err := dec.Token()
		return "Token", token, err
	case CallMore:
		return "More", dec.More(), nil
	case CallUseNumber:
		dec.UseNumber()
		return "UseNumber", nil, nil
	case CallDisallowUnknownFields:
		dec.DisallowUnknownFields()
		return "DisallowUnknownFields", nil, nil
	case CallDecodeAny:
		result = new(any)
	case CallDecodeRaw:
		result = new(std.RawMessage)
	case CallDecodeStruct:
		result = new(specimen.Point)
	case CallDecodeInt:
		result = new(int)
	case CallDecodeString:
		result = new(string)
	default:
		result = 0
	}
	return "Decode", result, dec.Decode(result)
}

var errInjected = errors.New("injected read error")

// A scriptedReader ties chunks and faults to positions in the input, so that
// they do not depend on the size of the caller's buffer.
type scriptedReader struct {
	Script
	limit    int
	position int
	chunk    int // how many chunks have begun
	chunkEnd int
}

func (r *scriptedReader) Read(p []byte) (int, error) {
	end := len(r.Input)
	if r.Fault > FaultEOFWithData {
		if end = r.FaultAt; r.position == end {
			return 0, r.fail()
		}
	}
	if r.position == end {
		return 0, io.EOF
	}
	if r.position == r.chunkEnd {
		r.chunkEnd = len(r.Input)
		if len(r.Chunks) > 0 {
			r.chunkEnd = r.position + 1 + int(r.Chunks[r.chunk%len(r.Chunks)])
		}
		r.chunk++
	}
	n := copy(p, r.Input[r.position:min(end, r.chunkEnd, r.position+r.limit)])
	r.position += n
	switch {
	case r.position == end && r.Fault == FaultEOFWithData:
		return n, io.EOF
	case r.position == end && r.Fault == FaultErrorWithData:
		return n, errInjected
	}
	return n, nil
}

func (r *scriptedReader) fail() error {
	fault := r.Fault
	if fault == FaultErrorOnce || fault == FaultEOFOnce || fault == FaultEmptyRead {
		r.Fault = FaultNone
	}
	switch fault {
	case FaultEOFOnce:
		return io.EOF
	case FaultUnexpectedEOF:
		return io.ErrUnexpectedEOF
	case FaultEmptyRead:
		return nil
	}
	return errInjected
}

// unread describes what a caller would get from Buffered and then the reader.
func (r *scriptedReader) unread(dec decoder) string {
	buffered, err := io.ReadAll(dec.Buffered())
	start := r.position - len(buffered)
	if err != nil || start < 0 || string(buffered) != string(r.Input[start:r.position]) {
		return fmt.Sprintf("Buffered gives %s, %v", quote(buffered), err)
	}
	return fmt.Sprintf("unread from %d", start)
}
