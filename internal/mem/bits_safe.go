//go:build nounsafe || easyjson_nounsafe || appengine

package mem

import "reflect"

// Bits locates nothing, since reflection cannot see the words of a value.
type Bits struct{}

// BitsOf returns the Bits that locate nothing.
func BitsOf(Place, reflect.Type) Bits { return Bits{} }

// Load returns 1, which says that there are no bits.
func (*Bits) Load(Ref) uint64 { return 1 }

// Store does nothing, as there are no bits.
func (*Bits) Store(Ref, uint64) {}
