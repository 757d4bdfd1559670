package briskcode

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// File describes one generated file.
type File struct {
	// Name is the file's name, for messages.
	Name string
	// Options are those of its flags that change the JSON, such as "-snake_case -omit_empty".
	Options string
	// Library is set if the code follows easyjson or ffjson, or calls methods that were written for them.
	Library Library
	// Stub says that the file was written with -stubs, so that every call must fail.
	Stub bool
	// Parts returns what only makes the code faster: instances of [Slice] and [Map], and a
	// func() Codec for each struct that is held by a chosen type and has no method of its own.
	Parts func() []any

	once   sync.Once
	config *typeinfo.Config
}

// Library is a function of package compatcode.
type Library func() any

// library is what a [Library] returns.
type library interface {
	Profile() schema.Profile
	MethodFinder() *typeinfo.MethodFinder
	decode.Library
	encode.Library
}

// Codec describes one type. That is all that the engine needs, and the rest only makes it faster.
type Codec struct {
	// File is nil for one of a file's parts.
	File *File
	// Methods names those that were generated beside BriskJSON.
	Methods string
	// NoDecoder and NoEncoder leave a direction as it is without generated code.
	NoDecoder, NoEncoder bool
	// Parameters says where those of a generic type stand in it, and in all that it holds.
	Parameters string
	// Hidden returns pointers to those unexported fields of a value that JSON uses.
	Hidden func(pointer any) []any

	// New returns a pointer to a new value.
	New func() any
	// Decode is a func(*Decoder, int, *T) int, and Encode a func(*Encoder, int, *T) int. They
	// call Keys and Members, and are used only if Outline still holds for the type.
	Decode, Encode any
	Keys           *Keys
	Members        []Member
	Outline        string
}

// Unpack is for this module's engine.
func (c Codec) Unpack() any {
	d := &typeinfo.Description{
		Covers:     [2]bool{schema.Decoding: !c.NoDecoder, schema.Encoding: !c.NoEncoder},
		Unexported: c.Hidden, New: c.New, Fingerprint: c.Outline, Parameters: fingerprint.ParseParameters(c.Parameters),
	}
	decoding, encoding := &decode.FastFunc{Func: c.Decode}, &encode.FastFunc{Func: c.Encode}
	if c.Keys != nil {
		decoding.Keys = &c.Keys.keys
	}
	for n := range c.Members {
		decoding.Members = append(decoding.Members, &c.Members[n].decode)
		encoding.Members = append(encoding.Members, &c.Members[n].encode)
	}
	if c.Decode != nil {
		d.FastFuncs[schema.Decoding] = decoding
	}
	if c.Encode != nil {
		d.FastFuncs[schema.Encoding] = encoding
	}
	for _, s := range schema.Signatures {
		if slices.Contains(strings.Fields(c.Methods), s.Name) {
			d.Generated |= s.Method
		}
	}
	if c.File != nil {
		c.File.once.Do(c.File.prepare)
		d.Config = c.File.config
	}
	return d
}

// files counts those that have been prepared.
var files atomic.Int64

func (f *File) prepare() {
	s, profile := new(typeinfo.Config), schema.Generated()
	f.config = s
	var lib library
	if f.Library != nil {
		lib = f.Library().(library)
		profile, s.LibraryMethods = lib.Profile(), lib.MethodFinder()
	}
	options, err := schema.ParseOptions(f.Options)
	switch {
	case f.Stub:
		s.Err = typeinfo.StubError(f.Name)
	case err != nil:
		s.Err = fmt.Errorf("json: %s needs a newer briskjson module: %w", f.Name, err)
	}
	s.Profile = profile.With(options, jsonversion.V2, int(files.Add(1)))
	decode.NewGeneratedEngine(s, lib)
	encode.NewGeneratedEngine(s, lib)
	if f.Parts == nil {
		return
	}
	s.NestedStructs, s.ContainerFuncs = map[reflect.Type]*typeinfo.Description{}, map[typeinfo.Container]any{}
	for _, part := range f.Parts() {
		addPart(s, part)
	}
}

func addPart(s *typeinfo.Config, part any) {
	if describe, ok := part.(func() Codec); ok {
		again := func() typeinfo.Packed { return describe() }
		d := typeinfo.Unpack(again(), again)
		s.NestedStructs[reflect.TypeOf(d.New()).Elem()] = d
		return
	}
	// The container is what the first pointer among the parameters points to.
	for parameter := range reflect.TypeOf(part).Ins() {
		if parameter.Kind() == reflect.Pointer {
			s.ContainerFuncs[typeinfo.ContainerOf(parameter.Elem())] = part
			return
		}
	}
}
