package generated

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/schema"
)

// Codec is what a BriskJSON method of format 1 returns.
type Codec struct {
	// Decode is a func(*Decoder, int, *T) int, or nil to leave decoding to the engine.
	Decode any
	// Encode is a func(*Encoder, int, *T) int, or nil to leave encoding to the engine.
	Encode any
	// EncodeCopy replaces Encode for a value that is not addressable, if that matters.
	EncodeCopy any
	// NeedsAddress has such a value copied and given to Encode instead.
	NeedsAddress bool
	// AddressOnly leaves such a value to the engine, as ffjson left it to encoding/json.
	AddressOnly bool
	// Overrides says that the generated MarshalJSON and UnmarshalJSON also take the
	// place of T's other marshalers, such as MarshalText.
	Overrides bool
	// MarshalJSON and UnmarshalJSON report that those methods of T were generated too.
	MarshalJSON, UnmarshalJSON bool
	// File describes the generated file.
	File *File
}

// File records what a generated file assumes and the compiler cannot check.
type File struct {
	// Name is the file's name, for messages.
	Name string
	// Custom reports that options make the JSON differ from that of encoding/json,
	// so that the engine cannot stand in for this code.
	Custom bool
	// Stub reports that the file was written with -stubs, and has no code.
	Stub bool
	// Types returns the named types that the code handles itself.
	Types func() []Assumption

	once  sync.Once
	stale error
}

// Assumption gives the hand-written methods that a type had at generation.
type Assumption struct {
	// Type is a nil pointer to the type.
	Type any
	// Methods names them, with a star before each that needs a pointer receiver.
	Methods string
	// Fields, if not empty, is the outline of a struct that the compiler cannot check.
	Fields string
}

// describeFields describes the fields of a struct, as far as JSON depends on more than their types.
// Generated code has recorded this text, so its form must not change.
func describeFields(t reflect.Type) string {
	var all strings.Builder
	for i := range t.NumField() {
		f := t.Field(i)
		if f.Anonymous {
			all.WriteString("embedded ")
		}
		if f.IsExported() || f.Anonymous {
			all.WriteString(f.Name + " " + strconv.Quote(f.Tag.Get("json")) + ";")
		}
	}
	return all.String()
}

// Borrowed guards a file's private code for a type that it was not asked to generate
// for. The type may have code of its own, from another file, with other options.
type Borrowed struct{ state atomic.Uint32 }

const keeps, yields = 1, 2

// Yields reports whether the type that p points to must be left to its own code.
func (b *Borrowed) Yields(p any, file *File) bool {
	return b.state.Load() != keeps && b.decide(p, file)
}

func (b *Borrowed) decide(p any, file *File) bool {
	if b.state.Load() == yields {
		return true
	}
	codec, description := lookup(reflect.TypeOf(p).Elem())
	if own := codec.File; description != nil || own != nil && own != file && (own.Custom || own.Stub || file.Custom) {
		b.state.Store(yields)
		return true
	}
	b.state.Store(keeps)
	return false
}

// Find returns t's own code of format 1; its fields are nil if there is none. Stale
// code is left out, or is an error where the engine would give other JSON.
func Find(t reflect.Type) (Codec, error) {
	c, _ := lookup(t)
	if c.File == nil {
		return c, nil
	}
	switch {
	case dialect.Draft && !c.File.Custom && !c.File.Stub: // the code does not know the draft's tags
	case Stale(c.File) == nil:
		return c, nil
	case c.File.Custom || c.File.Stub:
		return Codec{}, c.File.stale
	}
	return Codec{}, nil
}

// HasOwnRules reports whether t has code of format 1 for which the engine cannot stand in.
func HasOwnRules(t reflect.Type) bool {
	c, _ := lookup(t)
	return c.File != nil && (c.File.Custom || c.File.Stub)
}

// Stale returns the reason that a file's code must not run, or nil.
func Stale(f *File) error {
	f.once.Do(f.check)
	return f.stale
}

func (f *File) check() {
	if f.Stub {
		f.stale = StubError(f.Name)
	}
	if f.Types == nil {
		return
	}
	for _, a := range f.Types() {
		t := reflect.TypeOf(a.Type).Elem()
		if a.Fields != "" && (t.Kind() != reflect.Struct || a.Fields != describeFields(t)) {
			f.stale = fmt.Errorf("json: %s is out of date: the fields of %v have changed; run briskjson again", f.Name, t)
			return
		}
		var assumed []string
		for name := range strings.FieldsSeq(a.Methods) {
			if dialect.HasHooks || !onlyInV2(name) {
				assumed = append(assumed, name)
			}
		}
		if now := describe(Methods(t)); now != strings.Join(assumed, " ") {
			f.stale = fmt.Errorf("json: %s is out of date: the JSON methods of %v are now [%s]; run briskjson again", f.Name, t, now)
			return
		}
	}
}

func onlyInV2(name string) bool {
	for _, s := range schema.Signatures {
		if s.Name == strings.TrimPrefix(name, "*") {
			return s.Method.Has(schema.V2Only)
		}
	}
	return false
}

// describe names the methods that format 1 assumes, with a star before each one that the value
// lacks. Generated code has recorded this text, so its form must not change.
func describe(sets schema.MethodSets) string {
	sets = sets.Without(sets.Promoted | schema.IsDefined)
	if !dialect.HasHooks {
		sets = sets.Without(schema.V2Only)
	}
	var names []string
	for _, s := range sets.OnPointer.Signatures() {
		if sets.OnValue.Has(s.Method) {
			names = append(names, s.Name)
		} else {
			names = append(names, "*"+s.Name)
		}
	}
	return strings.Join(names, " ")
}

// generates returns the methods that came with the code, if T declares them. Format 1 does
// not record those of libraries, but it has no function where one of those is hand-written.
func (c Codec) generates() (methods schema.Methods) {
	for _, generated := range []struct {
		is      bool
		methods schema.Methods
	}{
		{c.MarshalJSON, schema.MarshalJSON}, {c.UnmarshalJSON, schema.UnmarshalJSON},
		{c.Encode != nil, schema.MarshalEasyJSON | schema.MarshalJSONBuf}, {c.Decode != nil, schema.UnmarshalEasyJSON},
	} {
		if generated.is {
			methods |= generated.methods
		}
	}
	return methods
}

// overriding returns the hand-written methods less those that the generated ones take the place of.
func (c Codec) overriding(sets schema.MethodSets) schema.MethodSets {
	if c.Overrides && c.MarshalJSON {
		if sets.OnPointer &^= schema.Marshalers; !c.AddressOnly {
			sets.OnValue &^= schema.Marshalers
		}
	}
	if c.Overrides && c.UnmarshalJSON {
		sets = sets.Without(schema.Unmarshalers)
	}
	return sets
}

// OutOfReach returns the error for a t that [HasOwnRules], under a Codec that would change its JSON.
func OutOfReach(t reflect.Type) error {
	c, _ := lookup(t)
	return fmt.Errorf("json: a Codec's options cannot reach into %v, since %s is of the first format; run briskjson again", t, c.File.Name)
}
