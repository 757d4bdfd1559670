// Package selfcheck has tests that are part of the trial of an unknown release of Go. The engine does the work of some
// functions of time, strconv and encoding/base64 by itself, and the tests of encoding/json would not notice if those changed.
package selfcheck
