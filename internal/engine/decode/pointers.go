package decode

import (
	"time"
)

// Pointer decodes into what *p points to, allocating it if need be. Null sets *p to nil.
func Pointer[P ~*T, T any](d *Decoder, i int, p *P, target typedFunc[T]) int {
	if i = d.skipOneSpace(i); d.mayBeNull(i) {
		var isNull bool
		if i, isNull = d.Null(i); isNull {
			*p = nil
			return i
		}
	}
	if *p == nil {
		*p = new(T)
	}
	return target(d, i, *p)
}

func (d *Decoder) mayBeNull(i int) bool { return d.at(i) == 'n' || d.at(i) <= ' ' }

// boolOrNumber is any boolean or real number type.
type boolOrNumber interface {
	signedInteger | unsignedInteger | ~bool | ~float32 | ~float64
}

// A target that holds a pointer gets an allocation of its own. In a shared block it would
// keep alive whatever is later stored through its neighbours, and cgo would refuse it.

// StringPointer decodes a *string.
func (d *Decoder) StringPointer(i int, p **string) int {
	if i = d.skipOneSpace(i); *p != nil || d.mayBeNull(i) {
		return Pointer(d, i, p, (*Decoder).String)
	}
	*p = new(string)
	return d.String(i, *p)
}

// TimePointer decodes a *time.Time.
func (d *Decoder) TimePointer(i int, p **time.Time) int {
	if i = d.skipOneSpace(i); *p != nil || d.mayBeNull(i) {
		return Pointer(d, i, p, (*Decoder).time)
	}
	*p = new(time.Time)
	return d.time(i, *p)
}
