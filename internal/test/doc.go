// Package test checks the layout of the module: which folders internal/ has, and what each may import.
// The packages below it test briskjson from outside, and guard what releases have promised.
package test
