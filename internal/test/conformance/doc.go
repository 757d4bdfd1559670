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
// Other packages support them: random makes types, values and documents from a seed;
// specimen has the types that reflection cannot make; differ compares a call with
// that of encoding/json; and dump prints the results exactly. Package effort reads
// the seed and the number of rounds from the environment, as CONTRIBUTING.md describes.
package conformance
