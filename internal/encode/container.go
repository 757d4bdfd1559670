package encode

// Func encodes a T at an offset, and returns the offset after it.
type Func[T any] = func(e *Encoder, i int, p *T) int

// Pointer encodes what p points to, or null.
func Pointer[P ~*T, T any](e *Encoder, i int, p P, target Func[T]) int {
	if p == nil {
		return e.null(i)
	}
	if e.level++; e.level > shallow {
		e.enter(i, p)
	}
	i = target(e, i, p)
	e.leave()
	return i
}

// Slice encodes a slice as an array, or null.
func Slice[S ~[]E, E any](e *Encoder, i int, s S, element Func[E]) int {
	if len(s) == 0 {
		return e.noElements(i, s == nil)
	}
	if e.level++; e.level > shallow {
		e.enter(i, s)
	}
	separator := byte('[')
	for n := range s {
		i = element(e, e.Byte(e.Room(i), separator), &s[n])
		separator = ','
	}
	e.leave()
	return e.Byte(e.Room(i), ']')
}

// Array encodes all the elements of an array.
func Array[E any](e *Encoder, i int, all []E, element Func[E]) int {
	if len(all) == 0 {
		return e.Put16(i, "[]")
	}
	separator := byte('[')
	for n := range all {
		i = element(e, e.Byte(e.Room(i), separator), &all[n])
		separator = ','
	}
	return e.Byte(e.Room(i), ']')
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
