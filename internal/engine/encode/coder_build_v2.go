//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"encoding/json/jsontext"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// coderFunc has the ways in which a [CoderEngine] can write one type, fastest first.
type coderFunc struct {
	typ  *mem.Type
	form schema.Form
	// kind is set for the scalars that need no call.
	kind fieldKind
	// plain is the usual Func. It is set only if no value of the type can reach the user's code, or nest deeply.
	// Such a value needs no stack of containers, and the standard code can start it afresh if it fails.
	plain Func
	// walk writes a value a part at a time. It is nil for what is always left to the standard code.
	walk     walkFunc
	original OriginalFunc
	// ifDeclined is set if the walk calls MarshalJSONTo.
	ifDeclined *coderFunc
	// hasUnknown is set for a struct with a fallback field. The coder must learn the names in that, so only the standard code can write them.
	hasUnknown func(mem.Ref) bool
	// needsCoder says that the coder has to be updated for each value, and that we write nothing of it ourselves.
	needsCoder bool

	// height is the number of types on the longest path that starts with this one.
	height int
	// isBounded says that a plain type has no slice or map in it. hasBoundedElements says that of its elements.
	isBounded, hasBoundedElements bool
	// isShared says that the user's code may be given an address within the value, and may keep it or write to it.
	// It matters only where the value has no address of its own, and so must be copied.
	isShared bool
}

type walkFunc func(c *coderCall, i int, v mem.Ref) int

// maxPlainHeight keeps a plain value from reaching the levels at which an Encoder reads its own output for brackets.
const maxPlainHeight = shallowLevels / 2

// isShort reports whether a stream may hold all the output of a plain value at once.
func (f *coderFunc) isShort(v mem.Ref) bool {
	const fewElements = 128
	return f.isBounded || f.hasBoundedElements && f.length(v) <= fewElements
}

// length returns the length of a slice or map.
func (f *coderFunc) length(v mem.Ref) int {
	if f.form == schema.Slice {
		_, n := v.Elements()
		return n
	}
	return v.Value(f.typ).Len()
}

// canWalk reports whether the walk can take a value.
func (f *coderFunc) canWalk(v mem.Ref) bool {
	return f.walk != nil && (f.hasUnknown == nil || !f.hasUnknown(v))
}

// gainsNothing reports whether the standard code would write the value of a call at least as fast.
// For a small one it takes less time than we need to begin and end.
func (f *coderFunc) gainsNothing(v mem.Ref) bool {
	switch f.form {
	case schema.Scalar:
		return f.kind != kindString || len(*mem.As[string](v)) < 32
	case schema.Slice, schema.Map:
		return f.walk == nil || f.length(v) == 0
	case schema.Raw:
		return len(*mem.As[jsontext.Value](v)) < 32
	case schema.Struct, schema.Array, schema.Pointer, schema.Interface, schema.Time, schema.Bytes:
		return f.plain == nil && !f.canWalk(v)
	}
	return true
}

// funcFor returns the coderFunc for a type. It must be called within [typeinfo.Build]. For a type that contains
// itself the result may be unfinished, but that is rightly neither plain nor bounded.
func (engine *CoderEngine) funcFor(tk typeKey) *coderFunc {
	if f := engine.funcs[tk]; f != nil {
		return f
	}
	f, shape := &coderFunc{typ: tk.Mem(), isShared: true}, tk.Shape(schema.Encoding)
	engine.funcs[tk] = f
	isCopy, isQuoted := !tk.Use.Has(schema.Addressable), tk.Use.Has(schema.Quoted)
	switch {
	case tk.Use.Has(schema.NoHook):
		f.form = shape.Form
		f.original = engine.originalAfterHook(f, isCopy)
	case engine.hasFunction(tk.Type()):
		f.original, f.needsCoder = engine.originals.ForType(tk.Type(), true, isCopy, isQuoted), true
		return f
	default:
		f.form, f.original = shape.Form, engine.originals.ForType(tk.Type(), false, isCopy, isQuoted)
	}

	parts, mayBePlain := engine.build(f, tk, shape)
	// With few parts that all need the coder, our stack of containers would only add to the work.
	isBounded, onlyAddsWork := true, len(parts) > 0 && len(parts) <= 2
	for _, part := range parts {
		f.height, mayBePlain = max(f.height, part.height+1), mayBePlain && part.plain != nil
		isBounded, onlyAddsWork = isBounded && part.isBounded, onlyAddsWork && part.needsCoder
	}
	if mayBePlain && f.height < maxPlainHeight {
		grows := f.form == schema.Slice || f.form == schema.Map
		f.plain, f.isBounded, f.hasBoundedElements = FuncFor(tk), isBounded && !grows, isBounded && grows
		f.isShared = false
	}
	// The coder must have the string option wherever the user's code can see it.
	if isQuoted || onlyAddsWork && f.form != schema.Pointer {
		f.walk, f.ifDeclined = nil, nil
	}
	f.needsCoder = onlyAddsWork || f.form == schema.HookMethod || f.plain == nil && f.walk == nil
	return f
}

// build sets the walk of f, if it can have one. It returns the types that a value is made of, and whether it is plain if they are.
func (engine *CoderEngine) build(f *coderFunc, tk typeKey, shape schema.Shape) (parts []*coderFunc, mayBePlain bool) {
	switch shape.Form {
	case schema.Scalar:
		f.kind = kindOf(tk.Type())
		return nil, true
	case schema.StringOption, schema.Time, schema.Bytes, schema.Raw:
		return nil, true
	case schema.Struct:
		return engine.buildStruct(f, tk.WithUse(shape.Use))
	case schema.Map:
		return engine.buildMap(f, tk)
	case schema.Slice, schema.Array:
		f.isShared = shape.Form == schema.Array
		element := engine.funcFor(tk.Elem(shape.Use))
		f.walk = newListWalk(f.typ, element)
		return []*coderFunc{element}, true
	case schema.Pointer:
		f.isShared = false
		target := engine.funcFor(tk.Elem(shape.Use))
		f.walk = func(c *coderCall, i int, v mem.Ref) int { return c.target(i, target, v.Deref()) }
		return []*coderFunc{target}, true
	case schema.Interface:
		f.isShared, f.walk = false, engine.newInterfaceWalk(f)
	case schema.Number:
		f.isShared, f.walk = false, newNumberWalk(f)
	case schema.HookMethod:
		f.walk, f.ifDeclined = newHookWalk(f), engine.funcFor(tk.WithUse(tk.Use|schema.NoHook))
		f.isShared = shape.Steps.Has(schema.Copy) || f.ifDeclined.isShared
	case schema.JSONMethod, schema.TextMethod, schema.AppendMethod:
		f.isShared, f.walk = shape.Steps.Has(schema.Copy), newMethodWalk(f)
	}
	return nil, false
}

// target writes what a pointer or an interface leads to, or null.
func (c *coderCall) target(i int, f *coderFunc, v mem.Ref) int {
	if v.IsNil() {
		return c.counted(c.null(i))
	}
	return c.value(i, f, v)
}

// newListWalk returns the walk of a slice or an array.
func newListWalk(t *mem.Type, element *coderFunc) walkFunc {
	size, length := int(t.Elem().Size()), -1
	if t.Kind() == reflect.Array {
		length = t.Type.Len()
	}
	return func(c *coderCall, i int, v mem.Ref) int {
		n := length
		if n < 0 {
			v, n = v.Elements()
		}
		if n == 0 {
			return c.counted(c.emptySlice(i, v.IsNil()))
		}
		i = c.open(i, '[', false, false)
		for k := 0; k < n && i >= 0; k++ {
			i = c.flushIfLong(c.value(c.comma(i), element, v.Index(k, size)))
		}
		return c.close(i, ']')
	}
}
