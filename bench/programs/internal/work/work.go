// Package work runs the workload of a program, and makes up its data. No program uses the network.
//
// A program prints the CPU seconds that one round took, and a checksum of its results. The checksum
// is taken before the timed rounds, and does not depend on their number.
package work

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"reflect"
	"runtime"
	"runtime/pprof"
	"time"
)

// Variants is how many different inputs a workload cycles through.
const Variants = 8

// Run reads the command line, and calls round with 0 to Variants-1 in turn. A round returns its results.
func Run(round func(variant int) []any) {
	turn := flag.Duration("turn", time.Second, "how long to run")
	profile := flag.String("cpuprofile", "", "write a CPU profile of the timed rounds to `file`")
	flag.Parse()

	sum := sha256.New()
	for i := range Variants {
		digest(sum, reflect.ValueOf(round(i)))
	}
	runtime.GC()
	if *profile != "" {
		Check(pprof.StartCPUProfile(Must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}
	// The loop watches the wall clock, because reading that needs no system call.
	rounds, start, before := 0, time.Now(), cpuTime()
	for rounds == 0 || time.Since(start) < *turn {
		for i := range Variants {
			round(i)
		}
		rounds += Variants
	}
	fmt.Printf("%g %x\n", (cpuTime()-before).Seconds()/float64(rounds), sum.Sum(nil)[:8])
}

// Check ends the program on an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Must returns v, or ends the program on an error.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}
