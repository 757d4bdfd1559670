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
	// Options has the generator's flags that change the JSON, such as "-snake_case -omit_empty".
	Options string
	// Library is set if the code follows easyjson or ffjson, or calls methods that were written for them.
	Library Library
	// Stub says that the file was written with -stubs, so that every call must fail.
	Stub bool
	// Parts returns functions that only make the code faster: instances of [Slice] and [Map], and a func() Codec for
	// each nested struct that has no BriskJSON method.
	Parts func() []any

	once   sync.Once
	config *typeinfo.Config
}

// Library is a function of package compatcode, which supplies the rules and methods of easyjson or ffjson.
type Library func() any

// library is what a [Library] returns.
type library interface {
	Profile() schema.Profile
	MethodFinder() *typeinfo.MethodFinder
	decode.Library
	encode.Library
}

// Codec describes one type. The first group of fields decides its JSON, and the second only makes it faster.
type Codec struct {
	// File is the generated file. It is nil for a struct that is one of [File.Parts].
	File *File
	// Methods names the methods that were generated beside BriskJSON, with spaces between.
	Methods string
	// NoDecoder and NoEncoder say that a direction works as it would without generated code.
	NoDecoder, NoEncoder bool
	// Parameters records where the type parameters of a generic type stand in it.
	Parameters string
	// Hidden returns pointers to the unexported fields of a value that JSON uses, for builds without package unsafe.
	Hidden func(pointer any) []any

	// New returns a pointer to a new value.
	New func() any
	// Decode is a func(*Decoder, int, *T) int, and Encode a func(*Encoder, int, *T) int. Either may be nil.
	Decode, Encode any
	// Keys and Members are the slots through which those functions call the engine.
	Keys    *Keys
	Members []Member
	// Outline records what the functions assume about each field. They are used only if it still holds.
	Outline string
}

// Unpack converts c to the engine's own description. Only this module calls it.
func (c Codec) Unpack() any {
	d := &typeinfo.Description{
		Covers:     [2]bool{schema.Decoding: !c.NoDecoder, schema.Encoding: !c.NoEncoder},
		Unexported: c.Hidden, New: c.New, Fingerprint: c.Outline, Parameters: fingerprint.ParseParameters(c.Parameters),
	}
	decoding := &decode.FastFunc{Func: c.Decode, Members: make([]*decode.Link, len(c.Members))}
	encoding := &encode.FastFunc{Func: c.Encode, Members: make([]*encode.Link, len(c.Members))}
	if c.Keys != nil {
		decoding.Keys = &c.Keys.keys
	}
	for n := range c.Members {
		decoding.Members[n], encoding.Members[n] = &c.Members[n].decode, &c.Members[n].encode
	}
	if c.Decode != nil {
		d.FastFuncs[schema.Decoding] = decoding
	}
	if c.Encode != nil {
		d.FastFuncs[schema.Encoding] = encoding
	}
	methods := strings.Fields(c.Methods)
	for _, s := range schema.Signatures {
		if slices.Contains(methods, s.Name) {
			d.Generated |= s.Method
		}
	}
	if c.File != nil {
		c.File.once.Do(c.File.prepare)
		d.Config = c.File.config
	}
	return d
}

// files counts the prepared files, to give each a number of its own.
var files atomic.Int64

func (f *File) prepare() {
	config, profile := new(typeinfo.Config), schema.Generated()
	f.config = config
	var lib library
	if f.Library != nil {
		lib = f.Library().(library)
		profile, config.LibraryMethods = lib.Profile(), lib.MethodFinder()
	}
	options, err := schema.ParseOptions(f.Options)
	switch {
	case f.Stub:
		config.Err = fmt.Errorf("json: %s holds only stubs; run briskjson without -stubs", f.Name)
	case err != nil:
		config.Err = fmt.Errorf("json: %s needs a newer briskjson module: %w", f.Name, err)
	}
	config.Profile = profile.With(options, jsonversion.V2, int(files.Add(1)))
	decode.NewGeneratedEngine(config, lib)
	encode.NewGeneratedEngine(config, lib)
	if f.Parts != nil {
		config.Parts = sync.OnceValue(f.sortParts)
	}
}

func (f *File) sortParts() *typeinfo.Parts {
	all := f.Parts()
	parts := &typeinfo.Parts{NestedStructs: map[reflect.Type]*typeinfo.Description{}, ContainerFuncs: make(map[typeinfo.Container]any, len(all))}
	for _, part := range all {
		if describe, ok := part.(func() Codec); ok {
			d := typeinfo.Unpack(func() any { return describe() })
			parts.NestedStructs[reflect.TypeOf(d.New()).Elem()] = d
			continue
		}
		// The first parameter of Slice points to the container, as does the second of Map.
		pointer := reflect.TypeOf(part).In(0)
		if pointer.Kind() != reflect.Pointer {
			pointer = reflect.TypeOf(part).In(1)
		}
		parts.ContainerFuncs[typeinfo.ContainerOf(pointer.Elem())] = part
	}
	return parts
}
