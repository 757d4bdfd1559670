//go:build nounsafe || easyjson_nounsafe || appengine

package mem

import "reflect"

// OmitTest finds nothing zero, since reflection cannot see the words of a value.
type OmitTest struct{}

// IsZero reports false.
func (*OmitTest) IsZero(Ref) bool { return false }

// LengthOmitTest reports that there is no Probe.
func LengthOmitTest(FieldOffset) (OmitTest, bool) { return OmitTest{}, false }

// ZeroOmitTest reports that there is no Probe.
func ZeroOmitTest(reflect.Type, FieldOffset, reflect.Type) (OmitTest, bool) { return OmitTest{}, false }
