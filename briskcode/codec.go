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
	"github.com/briskjson/briskjson/internal/engine/generated"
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

	once  sync.Once
	scope generated.Scope
}

// Library is a function of package compatcode.
type Library func() any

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
	d := &generated.Description{
		Covers: [2]bool{schema.Decoding: !c.NoDecoder, schema.Encoding: !c.NoEncoder},
		Hidden: c.Hidden, New: c.New, Outline: c.Outline, Parameters: fingerprint.ParseParameters(c.Parameters),
	}
	decoding, encoding := &decode.Links{}, []*encode.Link(nil)
	if c.Keys != nil {
		decoding.Keys = &c.Keys.keys
	}
	for n := range c.Members {
		decoding.Members, encoding = append(decoding.Members, &c.Members[n].decode), append(encoding, &c.Members[n].encode)
	}
	d.Functions = [2]any{schema.Decoding: c.Decode, schema.Encoding: c.Encode}
	d.Links = [2]any{schema.Decoding: decoding, schema.Encoding: encoding}
	for _, s := range schema.Signatures {
		if slices.Contains(strings.Fields(c.Methods), s.Name) {
			d.Generated |= s.Method
		}
	}
	if c.File != nil {
		c.File.once.Do(c.File.prepare)
		d.Scope = &c.File.scope
	}
	return d
}

// files counts those that have been prepared.
var files atomic.Int64

func (f *File) prepare() {
	s, profile := &f.scope, schema.Generated()
	if f.Library != nil {
		s.Library, _ = f.Library().(generated.Library)
		profile = s.Library.Profile()
	}
	options, err := schema.ParseOptions(f.Options)
	switch {
	case f.Stub:
		s.Err = generated.StubError(f.Name)
	case err != nil:
		s.Err = fmt.Errorf("json: %s needs a newer briskjson module: %w", f.Name, err)
	}
	s.Profile = profile.With(options, jsonversion.V2, int(files.Add(1)))
	s.Planners = [2]any{schema.Decoding: decode.Planner(decode.PlanGenerated), schema.Encoding: encode.Planner(encode.PlanGenerated)}
	if f.Parts == nil {
		return
	}
	s.Held, s.Operations = map[reflect.Type]*generated.Description{}, map[generated.Container]any{}
	for _, part := range f.Parts() {
		addPart(s, part)
	}
}

func addPart(s *generated.Scope, part any) {
	if describe, ok := part.(func() Codec); ok {
		again := func() generated.Packed { return describe() }
		d := generated.Unpack(again(), again)
		s.Held[reflect.TypeOf(d.New()).Elem()] = d
		return
	}
	// The container is what the first pointer among the parameters points to.
	for parameter := range reflect.TypeOf(part).Ins() {
		if parameter.Kind() == reflect.Pointer {
			s.Operations[generated.ContainerOf(parameter.Elem())] = part
			return
		}
	}
}
