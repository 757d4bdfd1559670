//go:build !purego && !nounsafe && !easyjson_nounsafe && !appengine

package scan

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestGODEBUGSettings(t *testing.T) {
	for godebug, want := range map[string]bool{
		"": false, "cpu.avx512f=off": false, "cpu.avx2=on": false, "cpu.avx2": false, "cpu.avx2=0": false, "avx2=off": false, "cpu.AVX2=off": false,
		"cpu.all=off": true, "cpu.avx=off": true, "cpu.avx2=off": true, "cpu.bmi1=off": true, "cpu.bmi2=off": true, "cpu.popcnt=off": true,
		"gctrace=0,cpu.pclmulqdq=off,x=1": true,
		"cpu.avx2=off,cpu.avx2=maybe":     true,
		"cpu.avx2=off,cpu.avx2=on":        false,
		"cpu.avx2=off,cpu.all=on":         false,
		"cpu.avx2=on,cpu.all=off":         true,
		"cpu.all=off,cpu.avx2=on":         true,
		"cpu.all=off,cpu.avx=on,cpu.avx2=on,cpu.bmi1=on,cpu.bmi2=on,cpu.pclmulqdq=on,cpu.popcnt=on": false,
	} {
		if got := turnsOffExtension(godebug); got != want {
			t.Errorf("%q: got %t", godebug, got)
		}
	}
}

// The generator notes above each routine which extensions it uses.
func TestEveryExtensionInUseCanBeTurnedOff(t *testing.T) {
	source, err := os.ReadFile("avx2_amd64.s")
	notes := regexp.MustCompile(`// Requires: (.*)`).FindAllStringSubmatch(string(source), -1)
	if err != nil || len(notes) == 0 {
		t.Fatalf("found %d notes, %v", len(notes), err)
	}
	known := append([]string{"cpuid", "cmov", "bmi"}, extensions[:]...) // every amd64 has the first two, and the third is bmi1
	for _, note := range notes {
		for name := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(note[1], ",", ""))) {
			if !slices.Contains(known, name) {
				t.Errorf("GODEBUG cannot turn off %s", name)
			}
		}
	}
}

func TestGODEBUGIsReadAtTheStart(t *testing.T) {
	const setting = "cpu.all=off"
	if os.Getenv("GODEBUG") == setting {
		if Vectorised {
			t.Error("the vector routines are on")
		}
		return
	}
	again := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), "GODEBUG="+setting)
	if out, err := again.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}
