package peers

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
)

var (
	survey       = flag.Int("survey", 0, "run this many random types, and print the differences that no entry accounts for")
	surveyWorker = flag.Int("survey-from", -1, "be the process that runs the survey from this seed")
)

// TestSurvey looks for differences to add to the list. Some of what it prints has a cause that is
// listed for all input, so a person must judge it. The libraries crash or hang on some types, so they run in other processes.
func TestSurvey(t *testing.T) {
	if *survey == 0 {
		t.Skip("needs -survey")
	}
	for _, l := range libraries() {
		t.Run(strings.ReplaceAll(l.String(), "/", "-"), func(t *testing.T) {
			if *surveyWorker >= 0 {
				surveyFrom(l, *surveyWorker)
				return
			}
			for seed := 0; seed < *survey; seed++ {
				ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
				out, _ := exec.CommandContext(ctx, os.Args[0], "-test.run=^"+strings.ReplaceAll(t.Name(), "/", "$/"),
					"-survey="+strconv.Itoa(*survey), "-survey-from="+strconv.Itoa(seed)).Output() // a crash only skips its seed
				cancel()
				for line := range strings.Lines(string(out)) {
					if finding, ok := strings.CutPrefix(line, "found "); ok {
						t.Errorf("seed %d: %s", seed, finding)
					} else if n, err := strconv.Atoi(strings.TrimSpace(line)); err == nil {
						seed = n
					}
				}
			}
		})
	}
}

func surveyFrom(l library, first int) {
	debug.SetMaxStack(32 << 20)
	static, listed := staticTypes{}, differences.Of(l.Library)
	isListed := func(t reflect.Type, dir schema.Direction, filled bool) bool {
		return slices.ContainsFunc(listed, func(d *differences.Difference) bool {
			// The order of keys and the spelling of strings are not compared.
			return d.Direction == dir && d.DependsOnType() && (filled || !d.NeedsOldValue) && d.Name != "unsorted" && d.Name != "unescaped" &&
				len(differences.ContentsOf(dir, static.of(t)).Find(d)) > 0
		})
	}
	for seed := first; seed < *survey; seed++ {
		fmt.Println(seed)
		source := func() random.Source { return random.New(uint64(seed)) }
		t := source().Type()
		// A short type shows its cause at a glance.
		if len(t.String()) > 150 {
			continue
		}
		value := func(filled bool) reflect.Value {
			if !filled {
				return reflect.New(t)
			}
			v, _ := source().Value(t)
			return v
		}
		compare := func(what string, call func(api) string) {
			if p := (probe{call: call}); p.run(l.old) != failure && p.run(l.old) != p.run(l.now) {
				fmt.Printf("found %s: %.200q, now %.200q\n", what, p.run(l.old), p.run(l.now))
			}
		}
		for _, v := range []reflect.Value{value(true), value(true).Elem(), value(false), value(false).Elem()} {
			if !isListed(v.Type(), schema.Encoding, true) {
				compare(fmt.Sprintf("encoding %v", v.Type()), func(a api) string { return canonical(a.marshal(v.Interface())) })
			}
		}
		for _, filled := range []bool{false, true} {
			if input := source().Document(value(true)); json.Valid(input) && utf8.Valid(input) && !isListed(reflect.PointerTo(t), schema.Decoding, filled) {
				compare(fmt.Sprintf("decoding %.200q into %v (filled: %t)", input, t, filled), func(a api) string {
					v := value(filled)
					err := a.unmarshal(bytes.Clone(input), v.Interface())
					return text([]byte(show(v.Elem())), err)
				})
			}
		}
	}
}

// canonical returns JSON with its keys sorted, and its strings and numbers spelt in one way.
func canonical(out []byte, err error) string {
	var v any
	if err != nil || json.Unmarshal(out, &v) != nil {
		return failure
	}
	return text(json.Marshal(v))
}
