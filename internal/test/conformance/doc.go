// Package conformance tests from outside that briskjson gives the results of
// encoding/json. It has no code of its own.
//
// The tests are in four places:
//
//   - here: random types, fuzz targets and JSONTestSuite;
//   - cases: fixed values and inputs that are easy to get wrong;
//   - limits: depth, cycles, memory, streams and concurrency;
//   - toolchain: whatever runs the go command, namely Go's own suite, the
//     generator, the API, the linker and counted work. -short skips these.
//
// Environment variables change a run:
//
//	BRISKJSON_SEED=7              other random types, values and documents
//	BRISKJSON_EFFORT=20           twenty times as many of them
//	BRISKJSON_JSONTESTSUITE=dir   a checkout of github.com/nst/JSONTestSuite
//	BRISKJSON_KEEP=1              keep the temporary modules; -v says where
//
// A failure comes back when the same test runs with the same variables.
package conformance
