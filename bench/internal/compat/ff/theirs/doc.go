// Package theirs declares types that ffjson treats in ways of its own, with its code.
package theirs
