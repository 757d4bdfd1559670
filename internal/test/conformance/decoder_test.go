package conformance

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/json"
)

func FuzzDecoder(f *testing.F) {
	f.Add([]byte(everyToken+everyToken), []byte{0}, byte(0), uint16(0), make([]byte, 40))
	f.Add([]byte(`[{"A":1}, 2 ,"s"] 3 null`), []byte{2, 0, 6}, byte(4), uint16(9), []byte{0, 1, 4, 1, 5, 6, 1, 0, 2, 3, 2})
	f.Fuzz(func(t *testing.T, input, chunks []byte, fault byte, faultAt uint16, calls []byte) {
		script := differ.Script{Input: input, Chunks: chunks, Fault: differ.Fault(fault), FaultAt: int(faultAt)}
		for _, call := range calls[:min(len(calls), 200)] {
			script.Calls = append(script.Calls, differ.Call(call))
		}
		must(t, differ.Stream(script))
	})
}

// usagePatterns are the ways in which programs use a Decoder, and one in which none should.
var usagePatterns = [][]differ.Call{
	{differ.CallToken},
	{differ.CallDecodeAny, differ.CallDecodeRaw, differ.CallDecodeStruct},
	{differ.CallToken, differ.CallToken, differ.CallMore},
	{differ.CallToken, differ.CallToken, differ.CallToken, differ.CallMore, differ.CallDecodeAny},
	{
		differ.CallToken, differ.CallToken, differ.CallToken, differ.CallToken, differ.CallMore, differ.CallMore,
		differ.CallDecodeAny, differ.CallDecodeRaw, differ.CallDecodeStruct, differ.CallDecodeInt, differ.CallDecodeString,
		differ.CallDecodeNonPointer, differ.CallUseNumber, differ.CallDisallowUnknownFields,
	},
}

func randomScript(s random.Source) differ.Script {
	var script differ.Script
	for range 1 + s.IntN(4) {
		script.Input = append(append(script.Input, s.JSON()...), random.Pick(s, "", " ", "\n")...)
	}
	for range s.IntN(4) {
		script.Chunks = append(script.Chunks, byte(s.IntN(random.Pick(s, 1, 8, 256))))
	}
	habit := random.Pick(s, usagePatterns...)
	for range 4 + s.IntN(30) {
		script.Calls = append(script.Calls, random.Pick(s, habit...))
	}
	return script
}

func TestDecoderOnValidInput(t *testing.T) {
	repeat(t, 3000, func(s random.Source) error { return differ.Stream(randomScript(s)) })
}

func TestDecoderOnDamagedInput(t *testing.T) {
	repeat(t, 4000, func(s random.Source) error {
		script := randomScript(s)
		script.Input = s.Damage(script.Input)
		return differ.Stream(script)
	})
}

func TestDecoderOnFaultyReader(t *testing.T) {
	repeat(t, 4000, func(s random.Source) error {
		script := randomScript(s)
		script.Fault, script.FaultAt = differ.Fault(s.Uint32()), s.IntN(len(script.Input)+1)
		return differ.Stream(script)
	})
}

// TestDecoderStoppedAnywhere ends or interrupts the input at every byte, after every number of tokens.
func TestDecoderStoppedAnywhere(t *testing.T) {
	const input = `[ {"a" : -1.5e1 , "b":"\n"} , true ] 7 `
	endings := [][]differ.Call{
		{differ.CallDecodeAny, differ.CallDecodeAny, differ.CallToken, differ.CallMore},
		{differ.CallMore, differ.CallToken, differ.CallMore, differ.CallDecodeAny},
	}
	for at := range len(input) + 1 {
		for tokens := range 11 {
			for _, ending := range endings {
				calls := append(slices.Repeat([]differ.Call{differ.CallToken}, tokens), ending...)
				must(t,
					differ.Stream(differ.Script{Input: []byte(input[:at]), Calls: calls}),
					differ.Stream(differ.Script{Input: []byte(input), Fault: differ.FaultErrorOnce, FaultAt: at, Calls: calls}),
					differ.Stream(differ.Script{Input: []byte(input), Fault: differ.FaultEOFOnce, FaultAt: at, Calls: calls}),
				)
			}
		}
	}
}

// readOtherStream has another Decoder fill whatever buffer is in the pool.
func readOtherStream() {
	_ = json.NewDecoder(strings.NewReader(`"` + strings.Repeat("#", 60) + `"`)).Decode(new(string))
}

func TestBufferedOutlastsTokens(t *testing.T) {
	dec := json.NewDecoder(strings.NewReader(`["mine"]`))
	_, _ = dec.Token()
	buffered := dec.Buffered()
	_, _ = dec.Token()
	_, _ = dec.Token()
	dec.More()
	readOtherStream()
	if got, _ := io.ReadAll(buffered); string(got) != `"mine"]` {
		t.Errorf("got %q", got)
	}
}

func TestMethodMayLookAheadInItsOwnDecoder(t *testing.T) {
	dec := json.NewDecoder(strings.NewReader(`{"Hook":1,"Raw":"mine"}` + "\n"))
	meddle = func() {
		dec.More()
		readOtherStream()
	}
	var v struct {
		Hook meddling
		Raw  json.RawMessage
	}
	if err := dec.Decode(&v); err != nil || string(v.Raw) != `"mine"` {
		t.Errorf("got %q, %v", v.Raw, err)
	}
}
