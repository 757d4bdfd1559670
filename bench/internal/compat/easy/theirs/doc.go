// Package theirs declares types that easyjson treats in ways of its own, with its code.
package theirs
