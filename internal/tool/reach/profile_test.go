package reach

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestParseFrame(t *testing.T) {
	for symbol, want := range map[string]frame{
		"main.main.func1":                                             {"main", "main.func1"},
		"gopkg.in/yaml%2ev3.(*parser).do":                             {"gopkg.in/yaml.v3", "(*parser).do"},
		"a.b/c.(*V[[]x.y/z.T]).MarshalJSON":                           {"a.b/c", "(*V).MarshalJSON"},
		"a/b.F[go.shape.struct { X c/d.T \"json:\\\"x\\\"\" }].func1": {"a/b", "F.func1"},
		"type:.eq.example.com/p.T":                                    {"", "type:.eq.example.com/p.T"},
		"aeshashbody":                                                 {"", "aeshashbody"},
		"[libc.so.6]":                                                 {},
	} {
		if got := parseFrame(symbol); got != want {
			t.Errorf("%s: got %q, want %q", symbol, got, want)
		}
	}
}

// encodeProfile returns a file in pprof's format, which is a protocol buffer. Each stack has the same value and a label.
func encodeProfile(sampleType string, value int64, stacks ...string) []byte {
	number := func(field int, n int64) []byte { return binary.AppendUvarint([]byte{byte(field << 3)}, uint64(n)) }
	message := func(field int, parts ...[]byte) []byte {
		body := slices.Concat(parts...)
		return append(binary.AppendUvarint([]byte{byte(field<<3 | 2)}, uint64(len(body))), body...)
	}
	texts := []string{"", sampleType, "nanoseconds"}
	out := message(1, number(1, 1), number(2, 2))
	for _, symbols := range stacks {
		var locations []byte
		for _, symbol := range slices.Backward(strings.Fields(symbols)) {
			// One number serves as the index of the name, and as the IDs of the function and the location.
			id := int64(len(texts))
			texts, locations = append(texts, symbol), append(locations, number(1, id)...)
			out = slices.Concat(out, message(4, number(1, id), message(4, number(1, id))), message(5, number(1, id), number(2, id)))
		}
		out = append(out, message(2, locations, number(2, value), message(3, number(1, 1), number(2, 2)))...)
	}
	for _, text := range texts {
		out = append(out, message(6, []byte(text))...)
	}
	return out
}

func TestThroughPprof(t *testing.T) {
	t.Parallel()
	dir := newModule(t)
	const second = 1e9
	for _, c := range []struct {
		pattern string
		content []byte
		want    string
	}{
		{"./cmd/server", encodeProfile("cpu", second, "main.serve"+decode, "main.serve", "main.main"), "reaches 33.3% of the profile's 3s"},
		{"./tagged", encodeProfile("cpu", second, "testing.tRunner app/tagged_test.TestX"+jsoniter), "100.0%  no effect      github.com/json-iterator/go"},
		{"./plain", encodeProfile("delay", second, "main.main"), "cpu.pprof: this is a profile of delay, not a CPU profile"},
		{"./plain", []byte("some text\n"), "cannot read cpu.pprof as a profile"},
		{"./plain", nil, "cpu.pprof is empty"},
	} {
		writeFile(t, filepath.Join(dir, "cpu.pprof"), c.content)
		if got := outcome(Analyze(Request{Dir: dir, Patterns: []string{c.pattern}, Profile: "cpu.pprof"})); !strings.Contains(got, c.want) {
			t.Errorf("no %q in:\n%s", c.want, got)
		}
	}
	if _, err := readProfile(dir, "missing.pprof"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives the error %v", err)
	}
	if _, err := readProfile(dir, "api"); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("a directory gives the error %v", err)
	}
}

func TestUselessProfiles(t *testing.T) {
	const header = "Type: cpu\n-----------+---\n"
	for traces, want := range map[string]string{
		"":                                "not a CPU profile",
		header:                            "has no samples",
		header + "      -5ns   main.main": "difference of two profiles",
		header + "       5ns   [server]":  "no names of Go functions",
	} {
		if _, err := parseTraces([]byte(traces)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v, want %q", traces, err, want)
		}
	}
}
