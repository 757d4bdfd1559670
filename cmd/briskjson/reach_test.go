package main

import (
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/tool/reach"
)

func TestReachTakesFlagsAnywhere(t *testing.T) {
	t.Parallel()
	want := reach.Request{Dir: "app", Flags: []string{"-tags=a,b", "-race=true"}, Patterns: []string{"./x", "./y"}, Profile: "cpu.pprof"}
	for _, line := range []string{
		"-C app -profile cpu.pprof -tags a,b -race ./x ./y",
		"./x --tags=a,b -race ./y -C=app -profile cpu.pprof",
	} {
		if got, err := parseReach(strings.Fields(line)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v and the error %v", line, got, err)
		}
	}
}

func TestReachCommand(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"a.go": "package p\n\nimport _ \"encoding/json\"\n"})
	p.contains(p.run(exitOK, "reach ."), "speeds it up  encoding/json\n")
	p.contains(p.run(exitOK, "reach -h"), "Usage:")
	p.contains(p.run(exitUsage, "reach"), "name the program's package")
	p.contains(p.run(exitUsage, "reach . -nonsense"), "-nonsense")
	p.contains(p.run(exitUsage, "reach . -profile="), "must name a file")
	p.contains(p.run(exitFailed, "reach . -profile missing.pprof"), "missing.pprof")
}
