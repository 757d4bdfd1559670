// Package specimen holds the types that reflection cannot build: named and
// recursive ones, and those with methods. Each method gives a result that no other
// does, so that calling the wrong one shows, and depends only on its arguments.
package specimen

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"reflect"
	"slices"
	"time"
)

// Plain lists named types without methods.
var Plain = []reflect.Type{
	reflect.TypeFor[Bool](), reflect.TypeFor[Int](), reflect.TypeFor[Octet](), reflect.TypeFor[Float](),
	reflect.TypeFor[Word](), reflect.TypeFor[Blob](), reflect.TypeFor[Words](), reflect.TypeFor[Table](),
	reflect.TypeFor[IntPointer](), reflect.TypeFor[NamedPointerJSON](), reflect.TypeFor[Anything](),
	reflect.TypeFor[Point](), reflect.TypeFor[Tree](), reflect.TypeFor[Nest](), reflect.TypeFor[Chain](),
	reflect.TypeFor[Folder](), reflect.TypeFor[SelfEmbedding](), reflect.TypeFor[HiddenByValue](),
	reflect.TypeFor[HiddenByPointer](), reflect.TypeFor[HiddenButTagged](), reflect.TypeFor[RivalMethods](),
	reflect.TypeFor[BareTime](), reflect.TypeFor[BareRaw](), reflect.TypeFor[BareNumber](),
}

// Standard lists standard types that have a JSON form of their own.
var Standard = []reflect.Type{
	reflect.TypeFor[time.Time](), reflect.TypeFor[json.Number](), reflect.TypeFor[json.RawMessage](),
	reflect.TypeFor[time.Duration](), reflect.TypeFor[big.Int](), reflect.TypeFor[net.IP](), reflect.TypeFor[netip.Addr](),
}

// WithMethods lists types with methods that encoding/json looks for.
var WithMethods = append([]reflect.Type{
	reflect.TypeFor[ValueJSON](), reflect.TypeFor[PointerJSON](), reflect.TypeFor[IntJSON](),
	reflect.TypeFor[ByteJSON](), reflect.TypeFor[MapJSON](), reflect.TypeFor[Verbatim](), reflect.TypeFor[Recorder](),
	reflect.TypeFor[ValueText](), reflect.TypeFor[PointerText](), reflect.TypeFor[IntText](),
	reflect.TypeFor[StringText](), reflect.TypeFor[ByteText](), reflect.TypeFor[SliceText](),
	reflect.TypeFor[JSONAndText](), reflect.TypeFor[Appender](), reflect.TypeFor[AppenderAndText](),
	reflect.TypeFor[FailingJSON](), reflect.TypeFor[FailingText](), reflect.TypeFor[Delegating](),
	reflect.TypeFor[ValueZero](), reflect.TypeFor[PointerZero](), reflect.TypeFor[SliceZero](),
	reflect.TypeFor[PromotedByValue](), reflect.TypeFor[PromotedByPointer](), reflect.TypeFor[PromotedTime](),
	reflect.TypeFor[PromotedNumber](), reflect.TypeFor[Reentrant](), reflect.TypeFor[Recovering](),
}, streaming...)

// Interfaces lists interfaces with methods.
var Interfaces = []reflect.Type{
	reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler](), reflect.TypeFor[encoding.TextMarshaler](),
	reflect.TypeFor[encoding.TextUnmarshaler](), reflect.TypeFor[fmt.Stringer](), reflect.TypeFor[Zeroer](),
}

// Concrete lists every type but Interfaces.
var Concrete = slices.Concat(Plain, Standard, WithMethods)

// Keys lists named types that are worth trying as map keys.
var Keys = []reflect.Type{
	reflect.TypeFor[Word](), reflect.TypeFor[Int](), reflect.TypeFor[IntJSON](), reflect.TypeFor[ValueText](),
	reflect.TypeFor[IntText](), reflect.TypeFor[StringText](), reflect.TypeFor[ByteText](),
	reflect.TypeFor[JSONAndText](), reflect.TypeFor[AppenderAndText](), reflect.TypeFor[FailingText](),
	reflect.TypeFor[json.Number](), reflect.TypeFor[time.Time](), reflect.TypeFor[netip.Addr](),
}

// OddKeys lists key types that at least one toolchain refuses.
var OddKeys = append([]reflect.Type{
	reflect.TypeFor[bool](), reflect.TypeFor[float32](), reflect.TypeFor[float64](), reflect.TypeFor[any](),
	reflect.TypeFor[*string](), reflect.TypeFor[[1]int](), reflect.TypeFor[Point](), reflect.TypeFor[PointerText](),
	reflect.TypeFor[*PointerText](), reflect.TypeFor[Appender](), reflect.TypeFor[ValueJSON](),
	reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[Float](), reflect.TypeFor[Anything](),
	reflect.TypeFor[**int8](), reflect.TypeFor[*float32](), reflect.TypeFor[*time.Time](), reflect.TypeFor[*Blob](),
	reflect.TypeFor[*any](), reflect.TypeFor[*StringText](), reflect.TypeFor[*json.Number](), reflect.TypeFor[complex64](),
}, streaming...)
