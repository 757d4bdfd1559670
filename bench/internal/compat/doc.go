// Package compat compares briskjson's compatibility packages with the libraries that
// they stand in for. It holds only tests and benchmarks.
package compat
