package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// This file has what only generated code uses. Nothing else in this package refers to it, except the
// builder for Codecs, so a program without generated code does not link it.

// Library builds the Funcs that need the types of easyjson or ffjson.
type Library interface {
	// Encoder returns the Func for a form that needs the library.
	Encoder(tk typeinfo.TypeKey, form schema.Form) Func
	// KeyEncoder returns the library's way to name the keys of a map.
	KeyEncoder() KeyFunc
	// UnknownEncoder returns the function that calls the struct's MarshalUnknowns.
	UnknownEncoder(tk typeinfo.TypeKey) MembersFunc
}

// NewGeneratedEngine returns the engine for a Config that runs generated code. The library may be nil.
func NewGeneratedEngine(config *typeinfo.Config, library Library) *Engine {
	engine := newEngine(config, buildGenerated)
	engine.library = library
	return engine
}

// buildGenerated is the builder for all generated code.
func buildGenerated(tk typeKey, shape schema.Shape) Func {
	switch form := shape.Form; {
	case tk.Config().Err != nil:
		return newErrorFunc(tk.Config().Err)
	case shape.Steps.Has(schema.Copy):
		return withCopy(tk.Mem(), FuncFor(tk.WithUse(tk.Use|schema.Addressable)))
	case form.NeedsLibrary():
		return EngineOf(tk.Config()).library.Encoder(tk, form)
	case form == schema.Struct:
		return newGeneratedStructFunc(tk.WithUse(shape.Use))
	case form == schema.Formatted:
		return newFormattedFunc(tk, shape.Format)
	case form == schema.Wrapper:
		offset, value := mem.FieldOffset{}.Field(tk.Type().Field(0)), FuncFor(tk.Field(0, shape.Use))
		return func(e *Encoder, i int, v mem.Ref) int { return value(e, i, v.Field(offset)) }
	case form == schema.Invalid:
		return newErrorFunc(shape.Err)
	case form == schema.Optional:
		return newOptionalFunc(tk, shape.Use)
	case form == schema.PlainBytes:
		return mem.Typed((*Encoder).PlainBytes)
	case shape.Keys == schema.LibraryKeys:
		return newMapFunc(tk, shape, EngineOf(tk.Config()).library.KeyEncoder())
	}
	return buildStandard(tk, shape)
}

// newOptionalFunc returns the Func for an opt.Value, whose fields are its content and its state.
func newOptionalFunc(tk typeKey, use schema.Use) Func {
	t, value := tk.Type(), FuncFor(tk.Field(0, use))
	content, state := mem.FieldOffset{}.Field(t.Field(0)), mem.FieldOffset{}.Field(t.Field(1))
	return func(e *Encoder, i int, v mem.Ref) int {
		if *mem.As[uint8](v.Field(state)) != schema.OptionalSet {
			return e.null(i)
		}
		return value(e, i, v.Field(content))
	}
}

// newGeneratedStructFunc returns the generated function of a struct, if there is one that fits, and otherwise the usual loop.
func newGeneratedStructFunc(tk typeKey) Func {
	structs := structFuncs(tk)
	if structs[tk] != nil {
		return structs[tk]
	}
	all := tk.Members()
	fast, members := tk.FastFunc(schema.Encoding, &all)
	if generated, ok := fast.(*FastFunc); ok {
		structs[tk] = mem.Func[*Encoder](generated.Func)
		for n, link := range generated.Members {
			link.fill(tk, all.Fields[n], members[n])
		}
		return structs[tk]
	}
	return newStructFunc(tk, &all, newUnknownFunc, nil)
}

var generatedFuncs mem.Cache // the Func for the target of each pointer type that Generated has been given

// Generated encodes what p points to with its generated code, whatever its methods.
func Generated(e *Encoder, i int, p any) int {
	f, ok := generatedFuncs.Get(mem.TypeID(p)).(Func)
	if !ok {
		typeinfo.Build(func() { f = FuncFor(typeinfo.GeneratedKey(reflect.TypeOf(p).Elem(), schema.Addressable)) })
		generatedFuncs.Put(mem.TypeID(p), f)
	}
	return f(e, i, mem.Target(p))
}

// FastFunc is the generated function for a struct, with the slots that the engine fills in for it.
type FastFunc struct {
	// Func is a func(*Encoder, int, *T) int.
	Func any
	// Members is empty if the function handles them all itself.
	Members []*Link
}

// Direction implements [typeinfo.FastFunc].
func (*FastFunc) Direction() schema.Direction { return schema.Encoding }

// Link is how a generated function calls the engine for a member that it does not write itself.
type Link struct {
	Offset mem.FieldOffset
	// Value writes the field. Target, if the field is a pointer, writes what it points to.
	Value, Target Func

	field *structField
}

// fill builds what the generated function leaves to the engine for one member.
func (l *Link) fill(outer typeKey, member schema.Field, own fingerprint.Member) {
	value := typeinfo.KeyOf(member.Type, member.Use|outer.Use)
	switch {
	case own.Omit == fingerprint.Unknown:
		l.field = new(newStructField(outer, member, true))
		if l.field.indirect {
			l.Target = newTargetLink(value)
		}
		return
	case own.Encode != "":
		return
	case own.Indirect:
		l.Target = newTargetLink(value)
	default:
		l.Value = FuncFor(value)
	}
	_, l.Offset, _ = schema.FieldPath(outer.Type(), member.Index)
}

// newTargetLink returns the Func that takes what a pointer, which is not nil, points to.
func newTargetLink(pointer typeKey) Func {
	pointer, shape := pointer.Resolve(schema.Encoding)
	p := newPointerEncoder(pointer, shape.Use)
	if target := pointer.Type().Elem(); target.Kind() != reflect.Struct && isAcyclic(target) {
		return p.target.Load()
	}
	return p.newFunc(false) // This builds a struct's function only when a value needs it.
}

// Member writes the member of the struct at v after separator, unless it is to be left out. It also
// returns the separator for what follows. It is one step of the loop in [structEncoder.newFunc].
func (l *Link) Member(e *Encoder, i int, separator byte, v mem.Ref) (int, byte) {
	f := l.field
	at := v.Field(f.offset)
	if f.quickOmit.IsZero(v) || f.omit != nil && f.omit(at) {
		return i, separator
	}
	i = e.Reserve(i)
	e.buf.Copy32(i, mem.View(f.key[:]), 0)
	e.buf.Put(i, separator)
	if f.indirect {
		return l.Target(e, i+f.keyLen, at.Deref()), ','
	}
	return f.encode(e, i+f.keyLen, at), ','
}

// acyclic caches the answers of isAcyclic. It is used only within [typeinfo.Build].
var acyclic = map[reflect.Type]bool{}

// isAcyclic reports whether no t can contain itself, so that following a pointer to one need count no level.
func isAcyclic(t reflect.Type) bool {
	answer, known := acyclic[t]
	if known {
		return answer
	}
	acyclic[t] = false // met again from within, it is on a cycle
	switch kind := t.Kind(); {
	case t == schema.TimeType:
		answer = true
	case typeinfo.Methods(t).OnPointer.Has(schema.MarshalWire): // that may write anything
	case schema.HasElem(kind):
		answer = isAcyclic(t.Elem())
	case kind == reflect.Struct:
		answer = true
		for f := range t.Fields() {
			answer = answer && isAcyclic(f.Type)
		}
	default:
		answer = kind != reflect.Interface
	}
	acyclic[t] = answer
	return answer
}
