// Package ff is a copy of part of package plain with ffjson's generated code.
package ff
