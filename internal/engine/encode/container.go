package encode

// typedFunc encodes a T at an offset, and returns the offset after it.
type typedFunc[T any] = func(e *Encoder, i int, p *T) int

// anySlice encodes the kind of slice that JSON itself suggests, with no reflection.
func (e *Encoder) anySlice(i int, s []any, element func(*Encoder, int, *any) int) int {
	if len(s) == 0 {
		return e.noElements(i, s == nil)
	}
	if e.level++; e.level > shallow {
		e.enter(i, s)
	}
	separator := byte('[')
	for n := range s {
		i = element(e, e.Byte(e.Reserve(i), separator), &s[n])
		separator = ','
	}
	e.leave()
	return e.Byte(e.Reserve(i), ']')
}

func (e *Encoder) noElements(i int, isNil bool) int {
	if isNil && e.flags&NilSliceAsEmpty == 0 {
		return e.null(i)
	}
	return e.Put16(i, "[]")
}

func (e *Encoder) noEntries(i int, isNil bool) int {
	if isNil && e.flags&NilMapAsEmpty == 0 {
		return e.null(i)
	}
	return e.Put16(i, "{}")
}
