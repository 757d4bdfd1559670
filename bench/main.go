// Bench compares briskjson with other JSON libraries and prints Markdown tables.
//
// From the root of the repository:
//
//	go run -C bench .
//	go run -C bench . -tables '^decode' -rows twitter -libs 'generated|goccy'
//	go run -C bench . -tables '^encode' -rows canada -libs drop-in -turn 500ms -cpuprofile cpu.prof
//	go run -C bench . -tables everyday -rows bytes-decode -libs drop-in -turn 200ms -cpuprofile cpu.prof
//	go run -C bench . -tables all -chart speed.svg
//
// The main tables, which are the default, are decode, encode, any-decode,
// any-encode and valid. The others run if -tables is "all" or matches the start
// of their names:
//
//	everyday                                  the calls and types of ordinary programs, on varied documents
//	entry                                     Parse, Lines, Elements and Decoder against our own Unmarshal
//	codec-{plain,concrete,unions}             a Codec against package json, and its unions against the peers
//	query-{peek,get,select}                   package query against gjson, sonic and jsonparser
//	strict                                    the cost of the Reject flags
//	arena-{new,used}                          an Arena against peers that decode into a new or a used value
//	zero-copy                                 Parse with ZeroCopy against our own Unmarshal
//	v2…                                       package json/v2, from Go 1.27 on
//	classic-{decode,encode,write}[-parallel]  easyjson's three sizes, with ffjson and ugorji's codec
//	fastest-{decode,encode}                   every library in its fastest mode
//	through-std-{decode,encode}               generated types called through encoding/json
//	scale-{decode,encode}                     the cost per byte at ten times the size
//	first-call                                the first call on a type
//	binary-size                               what a library adds to a small program
//
// The table real, on the types of Kubernetes, OpenRTB, OpenAI and OpenAPI packages,
// needs large modules. It runs only if -tables names it in full, and is not part of "all".
// The same goes for whole-build, which has those rows for briskjson go build,
// and for programs, which builds each folder of ./programs with and without that command.
//
// With Go 1.27, encoding/json/v2 is one of the peers in the main tables. Each
// row is measured in a process of its own, except under -cpuprofile.
//
// To compare two commits of briskjson, see the command in ./compare.
//
// It exits with status 1 if a result of briskjson differs from that of encoding/json.
//
// It first generates the code that it measures, if that is missing or out of date.
// Tests and go vet need "go generate -C bench ." to do the same.
package main

import (
	"os"
	"regexp"
	"strings"

	"github.com/briskjson/briskjson/bench/internal/ondemand"
)

//go:generate go run ./internal/cmd/generate

func main() { ondemand.Run(program(os.Args[1:])) }

var asksForReal = regexp.MustCompile(`-tables[ =]\S*\b(real|whole-build)\b`)

// program returns the package to run. The one with the real table is slow to fetch and to build.
func program(args []string) string {
	if asksForReal.MatchString(strings.Join(args, " ")) {
		return "./real"
	}
	return "./internal/programs/tables"
}
