// Package num parses and prints JSON numbers, with exactly the results of strconv.
//
// Its functions read and write whole words, so a buffer must extend [MaxLen] bytes
// beyond a number's end when parsing, and beyond its start when printing.
package num

//go:generate go run ./powgen -o pow10_table.go

// MaxLen is how far the functions of this package may reach into a buffer.
const MaxLen = 48
