//go:build nounsafe || easyjson_nounsafe || appengine

package mem

import "reflect"

// ZeroTest finds nothing zero, since reflection cannot see the words of a value.
type ZeroTest struct{}

// ZeroTestFor returns the only ZeroTest.
func ZeroTestFor(FieldOffset, reflect.Type) ZeroTest { return ZeroTest{} }

// Load returns 1, as for a field that is not zero.
func (ZeroTest) Load(Ref) uint64 { return 1 }

// OmitTest finds nothing zero, since reflection cannot see the words of a value.
type OmitTest struct{}

// IsZero reports false.
func (*OmitTest) IsZero(Ref) bool { return false }

// LengthOmitTest reports that there is no OmitTest.
func LengthOmitTest(FieldOffset) (OmitTest, bool) { return OmitTest{}, false }

// ZeroOmitTest reports that there is no OmitTest.
func ZeroOmitTest(reflect.Type, FieldOffset, reflect.Type) (OmitTest, bool) { return OmitTest{}, false }
