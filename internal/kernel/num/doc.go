// Package num parses and prints JSON numbers, with exactly the results of strconv.
//
// For speed, its functions load and store whole words with no bounds checks. That is safe if the buffer extends
// [MaxLen] bytes beyond the number's end when parsing, and beyond its start when printing. When parsing, the buffer
// must also hold a byte that ends the number, such as the zero after the decoder's input.
//
// A word holds eight characters, the first in its lowest byte. A "digit value" is a byte from 0 to 9, which is a
// character XORed with '0'.
package num

//go:generate go run ./powgen -o pow10_table.go

// MaxLen is how far the functions of this package may reach into a buffer.
const MaxLen = 48
