package wholebuild

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/briskjson/briskjson/bench/internal/measure"
)

// Threads is the GOMAXPROCS of each program. With more, idle threads would add to the time of the garbage collector.
const Threads = 2

// A Program is a folder of bench/programs.
type Program struct {
	Name string
	// Reached is the JSON code of the program that a whole build speeds up. NotReached is the rest of its main work.
	Reached, NotReached string
	// NeedsV2 is set if the program imports encoding/json/v2.
	NeedsV2 bool
}

// Programs returns all programs.
func Programs() []Program {
	const v1, v2, kubernetes = "encoding/json", "encoding/json/v2", "sigs.k8s.io/json"
	const sdk = "the SDK's own codecs, gjson"
	return []Program{
		{Name: "docker", Reached: v1},
		{Name: "ginslog", Reached: v1, NotReached: "routing, validation, slog"},
		{Name: "jwt", Reached: v1, NotReached: "signing, base64"},
		{Name: "k8styped", Reached: kubernetes + ", " + v1},
		{Name: "k8sstrict", Reached: kubernetes + ", " + v1},
		{Name: "k8sunstructured", Reached: kubernetes + ", " + v1},
		{Name: "jsonv2", Reached: v2, NeedsV2: true},
		{Name: "jsonv2methods", Reached: v2, NotReached: "the methods' calls of jsontext", NeedsV2: true},
		{Name: "openaichat", Reached: v1, NotReached: sdk},
		{Name: "openaistream", Reached: v1, NotReached: sdk},
		{Name: "prometheus", NotReached: "jsoniter"},
		{Name: "protojson", NotReached: "protojson"},
		{Name: "yaml", Reached: v1, NotReached: "YAML"},
	}
}

// A Result has the cost of one round of a program in each turn of its two builds.
type Result struct{ Plain, Whole []measure.Cost }

// Compare builds the programs both ways, and runs the two builds of each in turns. It fails if their results differ.
func Compare(programs []Program, schedule measure.Schedule) (results []Result, err error) {
	dir, err := os.MkdirTemp("", "programs")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	var packages []string
	for _, p := range programs {
		packages = append(packages, "./"+p.Name)
	}
	// The slash makes the go command take the output for a directory.
	plain, whole := filepath.Join(dir, "plain")+"/", filepath.Join(dir, "whole")+"/"
	if err := build(nil, "programs", plain, packages); err != nil {
		return nil, err
	}
	if err := Build("programs", whole, packages...); err != nil {
		return nil, err
	}
	for _, p := range programs {
		result, err := alternate(schedule, runner(plain+p.Name, schedule), runner(whole+p.Name, schedule))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Name, err)
		}
		results = append(results, result)
	}
	return results, nil
}

// A turn runs one build of a program, and returns what that printed.
type turn func() ([]byte, error)

func runner(binary string, schedule measure.Schedule) turn {
	return func() ([]byte, error) {
		command := exec.Command(binary, "-turn", schedule.Turn.String())
		command.Env, command.Stderr = append(command.Environ(), fmt.Sprint("GOMAXPROCS=", Threads)), os.Stderr
		return command.Output()
	}
}

func alternate(schedule measure.Schedule, plain, whole turn) (Result, error) {
	var first string
	contender := func(run turn) measure.Contender {
		return func() (cost measure.Cost, err error) {
			output, err := run()
			if err != nil {
				return cost, err
			}
			var checksum string
			if _, err := fmt.Sscan(string(output), &cost.Seconds, &checksum); err != nil {
				return cost, fmt.Errorf("reading the output %q: %w", output, err)
			}
			if first = cmp.Or(first, checksum); checksum != first {
				return cost, fmt.Errorf("the results differ: one run has the checksum %s, and another %s", first, checksum)
			}
			return cost, nil
		}
	}
	turns, err := schedule.Alternate([]measure.Contender{contender(plain), contender(whole)})
	if err != nil {
		return Result{}, err
	}
	return Result{Plain: turns[0], Whole: turns[1]}, nil
}
