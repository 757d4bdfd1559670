package reach

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// A sample is a call stack of a profile, with the time that was spent in its innermost function.
type sample struct {
	time  time.Duration
	stack []frame // innermost first
}

func (s sample) isOfTest() bool {
	return slices.ContainsFunc(s.stack, func(f frame) bool { return f.pkg == "testing" })
}

// A frame names a function, such as "(*Decoder).Decode", and its package. Code that is not Go has no package.
type frame struct{ pkg, function string }

// readProfile returns the samples of a CPU profile, of which there is at least one.
func readProfile(dir, name string) ([]sample, error) {
	path := name
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	// pprof would take the name of a missing file for a URL, and fetch it.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", name)
	case info.Size() == 0:
		return nil, fmt.Errorf("%s is empty; a program writes its profile when it calls pprof.StopCPUProfile", name)
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	traces, err := gocmd.Config{}.Run(dir, "tool", "pprof", "-traces", "-unit=ns", "-symbolize=none", path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s as a profile: %w", name, err)
	}
	samples, err := parseTraces(traces)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return samples, nil
}

var (
	profileType = regexp.MustCompile(`(?m)^Type: (\S+)`)
	// firstFrame matches the line that starts a stack. The lines before it are the sample's labels.
	firstFrame = regexp.MustCompile(`^ *(-?\d+)(?:ns)?   (.*)`)
)

// parseTraces reads the output of pprof -traces, which is a header and then stacks, with a rule between each two.
func parseTraces(traces []byte) ([]sample, error) {
	const rule = "-----------+"
	header, body, _ := bytes.Cut(traces, []byte(rule))
	if match := profileType.FindSubmatch(header); match == nil {
		return nil, errors.New("this is not a CPU profile")
	} else if string(match[1]) != "cpu" {
		return nil, fmt.Errorf("this is a profile of %s, not a CPU profile", match[1])
	}
	var samples []sample
	var inStack, hasGo bool
	for line := range strings.Lines(string(body)) {
		if strings.HasPrefix(line, rule) {
			inStack = false
			continue
		}
		if !inStack {
			match := firstFrame.FindStringSubmatch(line)
			if match == nil {
				continue
			}
			nanoseconds, err := strconv.ParseInt(match[1], 10, 64)
			if err != nil || nanoseconds < 0 {
				return nil, fmt.Errorf("a sample has the time %sns; is this the difference of two profiles?", match[1])
			}
			if nanoseconds == 0 {
				continue
			}
			samples, line, inStack = append(samples, sample{time: time.Duration(nanoseconds)}), match[2], true
		}
		f := parseFrame(strings.TrimSuffix(strings.TrimSpace(line), " (inline)"))
		last := &samples[len(samples)-1]
		last.stack, hasGo = append(last.stack, f), hasGo || f.pkg == "runtime" || f.pkg == "main" || strings.Contains(f.pkg, "/")
	}
	switch {
	case len(samples) == 0:
		return nil, errors.New("the profile has no samples; take it while the program is busy")
	case !hasGo:
		return nil, errors.New("the profile has no names of Go functions")
	}
	return samples, nil
}

// parseFrame splits the name of a symbol, such as "gopkg.in/yaml%2ev3.(*List[go.shape.int]).Add".
func parseFrame(symbol string) frame {
	// Type arguments have paths of their own.
	if open, end := strings.IndexByte(symbol, '['), strings.LastIndexByte(symbol, ']'); 0 <= open && open < end {
		symbol = symbol[:open] + symbol[end+1:]
	}
	slash := strings.LastIndexByte(symbol, '/') + 1
	last, function, ok := strings.Cut(symbol[slash:], ".")
	// The functions that the compiler writes for a type have a colon, and the names of C++ have two.
	if !ok || strings.ContainsAny(symbol, ": ") {
		return frame{function: symbol}
	}
	unescaped, _ := url.PathUnescape(last)
	return frame{pkg: symbol[:slash] + cmp.Or(unescaped, last), function: function}
}
