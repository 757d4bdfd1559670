package mem

// The engines' loops over slices and maps are not generic, so that they are compiled only once. The steps that need
// the element type are done by an instance of Refill or MapOps, if generated code supplies one, and otherwise by
// reflection.

// Refill makes *to a new slice of the given capacity that holds from. With a capacity of 0 it appends
// from instead, for which there must be capacity. If clears is set, it leaves from zero.
func Refill[E any](to *[]E, from []E, capacity int, clears bool) {
	n := len(*to)
	switch {
	case len(from) == 0:
		*to = make([]E, 0, capacity)
	case capacity > 0:
		// In this form the compiler does not clear what it is about to fill.
		made := make([]E, capacity)
		copy(made, from)
		*to = made[:len(from)]
	default:
		*to = (*to)[:n+len(from)]
		copy((*to)[n:], from)
	}
	if clears {
		clear(from)
	}
}

// SliceOps does [Refill] for one type of slice.
type SliceOps struct {
	typ, elem *Type
	typed     typedRefill
}

// SliceOpsOf returns the SliceOps for the slice type t. Typed is the instance of [Refill] for it, or nil.
func SliceOpsOf(t *Type, typed any) SliceOps {
	return SliceOps{t, TypeOf(t.Elem()), refillFor(t.Elem(), typed)}
}

// MapOperation is something that [MapOps] does.
type MapOperation uint8

// The operations.
const (
	// Count returns the length of the map.
	Count MapOperation = iota
	// Store adds the entries to the map, making it if it is nil, and then does Clear.
	Store
	// Collect copies all entries from the map.
	Collect
	// Lookup copies the value of each key, and returns -1 if one is missing.
	Lookup
	// Clear makes the keys and the values zero.
	Clear
)

// MapOps moves entries between a map and two lists.
func MapOps[K comparable, V any](operation MapOperation, m *map[K]V, keys []K, values []V) (n int) {
	switch operation {
	case Count:
		return len(*m)
	case Collect:
		for keys[n], values[n] = range *m {
			n++
		}
		return n
	case Lookup:
		for n, key := range keys {
			var ok bool
			if values[n], ok = (*m)[key]; !ok {
				return -1
			}
		}
		return 0
	case Store:
		if *m == nil {
			*m = make(map[K]V, len(keys))
		}
		for n, key := range keys {
			(*m)[key] = values[n]
		}
	}
	clear(keys)
	clear(values)
	return 0
}

// SmallMap is the number of entries for which every map has room.
const SmallMap = 8
