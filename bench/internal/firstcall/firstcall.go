// Package firstcall times a library's first call on a type. Caches cannot be
// emptied, so each sample is taken by a new process of the running program.
package firstcall

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

// requestVariable holds the direction, workload and library for a sampling process.
const requestVariable = "BRISKJSON_BENCH_FIRST_CALL"

// A Direction is decoding or encoding.
type Direction string

// The directions.
const (
	Decode Direction = "decode"
	Encode Direction = "encode"
)

// Compare returns the median seconds of each library's first call on the type
// of w. The program must begin by calling [Serve].
func Compare(direction Direction, w workload.Workload, libraries []library.Library, rounds int) ([]float64, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	document, err := w.Load()
	if err != nil {
		return nil, err
	}
	samples := make([][]float64, len(libraries))
	for range rounds {
		for i, lib := range libraries {
			child := exec.Command(self)
			child.Env = append(os.Environ(), "GOMAXPROCS=1", fmt.Sprintf("%s=%s %s %s", requestVariable, direction, w.Name, lib.Name))
			child.Stdin, child.Stderr = bytes.NewReader(document), os.Stderr
			answer, err := child.Output()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", lib.Name, err)
			}
			seconds, err := strconv.ParseFloat(string(answer), 64)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], seconds)
		}
	}
	medians := make([]float64, len(libraries))
	for i := range medians {
		medians[i] = measure.Median(samples[i])
	}
	return medians, nil
}

// Serve takes one sample and exits, if [Compare] started this process. Otherwise it does nothing.
func Serve() {
	request := os.Getenv(requestVariable)
	if request == "" {
		return
	}
	elapsed, err := sample(request)
	if err != nil {
		fmt.Fprintln(os.Stderr, "first call:", err)
		os.Exit(1)
	}
	fmt.Print(elapsed.Seconds())
	os.Exit(0)
}

func sample(request string) (time.Duration, error) {
	direction, names, _ := strings.Cut(request, " ")
	workloadName, libraryName, _ := strings.Cut(names, " ")
	workloads, libraries := workload.Named(workloadName), library.Named(libraryName)
	if len(workloads) != 1 || len(libraries) != 1 {
		return 0, fmt.Errorf("unknown request %q", request)
	}
	w, lib := workloads[0], libraries[0]
	document, err := io.ReadAll(os.Stdin)
	if err != nil {
		return 0, err
	}
	measure.KeepLiveHeap()
	if err := warmUp(lib); err != nil {
		return 0, err
	}

	value := w.Maker(lib.Types)()
	if Direction(direction) == Decode {
		start := time.Now()
		err = lib.Unmarshal(document, value)
		return time.Since(start), err
	}
	// The value is filled as the other copy of its type, so that this one stays new to encoding/json.
	other := w.NewGenerated()
	if lib.Generated() {
		other = w.NewPlain()
	}
	if err := json.Unmarshal(document, other); err != nil {
		return 0, err
	}
	if value, err = workload.View(other, value); err != nil {
		return 0, err
	}
	start := time.Now()
	_, err = lib.Marshal(value)
	return time.Since(start), err
}

// warmUp has the library do what it does once in a process, whatever the type.
func warmUp(lib library.Library) error {
	var unrelated struct{ Ready bool }
	text, err := lib.Marshal(&unrelated)
	if err != nil {
		return err
	}
	return lib.Unmarshal(text, &unrelated)
}
