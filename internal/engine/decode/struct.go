package decode

import (
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// structDecoder decodes a struct that has no generated function.
type structDecoder struct {
	// fields has them once for each [Decoder.caseRule]. One more may follow, for all unknown keys.
	fields [2][]structField
	first  [2]expectedKey
	keys   Keys
	typ    *mem.Type
	// tracksDuplicates says that a second key for one field may be an error.
	tracksDuplicates bool
	// guards has one for each of the fields, if writes to them must be undoable.
	guards []guard
	// v2Member reads the key at i by the rules of encoding/json/v2, and the value too unless it is a field's.
	// It takes and returns a copy of seen, since an address would make the compiler allocate that.
	v2Member func(d *Decoder, i int, v mem.Ref, seen seenKeys) (field, next int, _ seenKeys)
}

type structField struct {
	offset mem.FieldOffset
	decode Func
	// next is the key of the following field, which most likely comes next in the input too.
	next expectedKey
	// zeroTest is the quick test of the field's guard, if it has one.
	zeroTest mem.ZeroTest
}

// structExtension adds the options of generated code to a struct. It is an interface so that only programs with such code link them.
type structExtension interface {
	// wrap returns the struct's Func, given the engine's loop.
	wrap(all *schema.Members, loop Func) Func
	// finish completes the members. It may change fields, and add to them.
	finish(p *structDecoder, fields []structField)
}

// newStructFunc returns the Func for a struct. The extension may be nil.
func newStructFunc(tk typeKey, extension structExtension) Func {
	structs := structsFor(tk)
	if f := structs[tk]; f != nil {
		return f
	}
	t, all := tk.Mem(), tk.Members()
	if all.UnsupportedTag != nil {
		return newUnsupportedTagFunc(t, all.UnsupportedTag)
	}
	if all.Err != nil {
		return newFailingFunc(all.Err)
	}
	p := &structDecoder{typ: t, tracksDuplicates: tk.WantsUniqueKeys() || EngineOf(tk.Root()).listsDuplicates}
	if tk.Undoable {
		p.guards = guardsOf(tk, &all)
	}
	// The function is filed before those of the fields are built, since one of them may lead back here.
	structs[tk] = p.newFunc()
	if p.tracksDuplicates && (all.Unknown != 0 || tk.Profile().DisableMembersUnescape) {
		structs[tk] = checkingDuplicates(structs[tk])
	}
	if extension != nil {
		structs[tk] = extension.wrap(&all, structs[tk])
	}
	fields := make([]structField, len(all.Fields))
	for n, f := range all.Fields {
		if f.Index != nil { // A union's tag may have no field.
			fields[n] = newField(tk, f, all.AllocatesUnexported, tk.Undoable && p.guards[n].kind == undoByFields)
		}
	}
	if all.Unknown == schema.InFallback {
		pointers, offset, declared := schema.FieldPath(t.Type, all.UnknownIndex)
		fallback := structField{offset: offset, decode: newFallbackFunc(tk.WithRootOptions(declared.Type, 0))}
		fields = append(fields, behindPointers(t, pointers, fallback))
	}
	if extension != nil {
		extension.finish(p, fields)
	} else {
		p.setFields(fields, p.keys.describe(tk, &all))
	}
	return structs[tk]
}

// setFields gives p its fields, and each of those the key that it predicts.
func (p *structDecoder) setFields(fields []structField, keys expectedKeys) {
	p.first, p.fields = p.keys.table.first, [2][]structField{fields, slices.Clone(fields)}
	for rule, expected := range keys {
		for n := range fields {
			p.fields[rule][n].next = expected[min(n+1, len(p.keys.Names))]
			if p.guards != nil {
				p.fields[rule][n].zeroTest = p.guards[n].quickTest()
			}
		}
	}
}

// There is one loop over a struct's members, which the compiler specialises for each of these type
// arguments. Their sizes are constants there, so a struct pays nothing for checks that it does not need.
// With a test at run time instead, decoding takes 3 to 5% more instructions.
type (
	noChecks            [0]byte
	withGuards          [1]byte
	withDuplicateChecks [2]byte // and with guards, if the struct has any
)

func (p *structDecoder) newFunc() Func {
	switch {
	case p.tracksDuplicates:
		return newStructLoop[withDuplicateChecks](p)
	case p.guards != nil:
		return newStructLoop[withGuards](p)
	}
	return newStructLoop[noChecks](p)
}

// newStructLoop must not be inlined, or the calls within its closure would not be.
//
//go:noinline
func newStructLoop[Checks noChecks | withGuards | withDuplicateChecks](p *structDecoder) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		tracksDuplicates := len(*new(Checks)) == len(withDuplicateChecks{})
		alwaysGuards := len(*new(Checks)) == len(withGuards{})
		var seen *seenKeys
		var unknown *scan.KeySet
		if tracksDuplicates {
			seen = new(seenKeys) // It stays on the stack.
			unknown = &seen.unknown
		}
		rule := d.caseRule()
		n, fields := 0, p.fields[rule]
		i = d.skipOneSpace(i)
		// This repeats the start of [Decoder.Object], which saves small structs a call.
		first, k := &p.first[rule], d.skipShortSpace(i+1)
		if d.at(i) == '{' && d.depthLeft > 0 && first.matchesHead(d.text.Bytes, k) && first.matchesTail(d.text.Bytes, k) {
			d.depthLeft--
			i = k + len(first.text)
		} else if n, i = d.firstField(i, &p.keys, p.typ.NilPointer(), unknown); tracksDuplicates && n < endOfObject {
			n, i = p.slowMembers(d, n, i, v, seen)
		}
		for uint(n) < uint(len(fields)) {
			f := &fields[n]
			if tracksDuplicates && !seen.addQuickly(n) && p.isDuplicate(d, n, i, seen) {
				return d.duplicateField(d.keyBefore(i))
			}
			if alwaysGuards || tracksDuplicates && p.guards != nil {
				if f.zeroTest.Load(v) != 0 && d.mode&Checked == 0 && !d.mayWrite(&p.guards[n], v) {
					return d.text.Len
				}
				d.lastWritten = i
			}
			i = f.decode(d, i, v.Field(f.offset))
			if d.at(i) == ',' {
				i = d.skipShortSpace(i + 1)
				if f.next.matchesHead(d.text.Bytes, i) && f.next.matchesTail(d.text.Bytes, i) {
					// The predicted text has the quotes and the colon, so matching it also checks the syntax.
					n, i = n+1, i+len(f.next.text)
					continue
				}
				n, i = d.findField(i, &p.keys, unknown)
			} else if d.at(i) == '}' {
				d.depthLeft++
				i++
				break
			} else {
				n, i = d.Field(i, &p.keys, unknown)
			}
			if tracksDuplicates && n == v2Key {
				n, i = p.slowMembers(d, n, i, v, seen)
			}
		}
		if tracksDuplicates && !unknown.IsEmpty() {
			d.strict.validator.Keys.Close(unknown)
		}
		return i
	}
}

// slowMembers handles nullObject and v2Key, and returns the next field or endOfObject.
func (p *structDecoder) slowMembers(d *Decoder, n, i int, v mem.Ref, seen *seenKeys) (field, next int) {
	if n == nullObject {
		d.clearForNull(v, p.typ)
	}
	for n == v2Key {
		if n, i, *seen = p.v2Member(d, i, v, *seen); n == noField {
			n, i = d.Field(i, &p.keys, &seen.unknown)
		}
	}
	return n, i
}

// isDuplicate adds field n, whose key's colon ends at i, to seen. It reports whether it is an error that it was there already.
func (p *structDecoder) isDuplicate(d *Decoder, n, i int, seen *seenKeys) bool {
	// All unknown members that are kept share the number after the last field.
	if n >= len(p.keys.Names) || !d.strict.validator.RejectDuplicates && !d.strict.listsKeys {
		return false
	}
	wasSeen := seen.has(n)
	seen.add(n)
	if wasSeen && d.strict.listsKeys {
		d.list(d.keyBefore(i), duplicateKey)
		return false
	}
	return wasSeen
}

// newUnsupportedTagFunc is for a struct that takes no object, because of the tag of the field at index.
func newUnsupportedTagFunc(t *mem.Type, index []int) Func {
	declarer, cause := dialect.UnsupportedTag(t.Type, index)
	problem := dialect.BadType
	if jsonversion.Draft {
		problem = dialect.Verbatim
	}
	return func(d *Decoder, i int, _ mem.Ref) int {
		if i = d.text.SkipSpace(i); d.at(i) != '{' {
			return d.mismatch(i, t.NilPointer())
		}
		return d.recordError(dialect.DecodeError{Problem: problem, Start: i, End: d.skip(i), Type: declarer, Cause: cause})
	}
}

func newField(outer typeKey, f schema.Field, allocatesHidden, isUndoable bool) structField {
	pointers, offset, declared := schema.FieldPath(outer.Type(), f.Index)
	value := typeinfo.KeyOf(f.Type, f.Use)
	value.Undoable = isUndoable
	if !declared.IsExported() && declared.Type.Kind() == reflect.Pointer {
		// This is an embedded struct that has a key, and a pointer to it cannot be set.
		pointers = append(pointers, schema.EmbeddedPointer{Offset: offset, Target: declared.Type.Elem()})
		offset, value = mem.FieldOffset{}, value.Elem(f.Use)
	}
	for n := range pointers {
		pointers[n].Exported = pointers[n].Exported || allocatesHidden && mem.Unsafe
	}
	return behindPointers(outer.Mem(), pointers, structField{offset: offset, decode: FuncFor(value)})
}

func behindPointers(outer *mem.Type, pointers []schema.EmbeddedPointer, f structField) structField {
	for n := len(pointers) - 1; n >= 0; n-- {
		f = structField{offset: pointers[n].Offset, decode: newEmbeddedPointerFunc(outer, pointers[n], f)}
	}
	return f
}

// newEmbeddedPointerFunc reaches f through an embedded pointer, and allocates that if need be.
func newEmbeddedPointerFunc(outer *mem.Type, embedded schema.EmbeddedPointer, f structField) Func {
	target := mem.TypeOf(embedded.Target)
	return func(d *Decoder, i int, v mem.Ref) int {
		switch {
		case !v.Deref().IsNil():
		case embedded.Exported:
			v.SetPointer(target.New())
		default:
			return d.NilEmbedded(i, outer.NilPointer(), target.NilPointer())
		}
		return f.decode(d, i, v.Deref().Field(f.offset))
	}
}

// NilEmbedded skips a member of the struct at outer that lies behind embedded, a nil pointer to an
// unexported struct. Reflection cannot set such a pointer, so that is an error in encoding/json.
func (d *Decoder) NilEmbedded(i int, outer, embedded any) int {
	t := reflect.TypeOf(outer).Elem()
	if d.isV2() {
		return d.v2.nilEmbedded(i, t)
	}
	i = d.text.SkipSpace(i)
	return d.recordError(dialect.DecodeError{
		Problem: dialect.NilEmbedded, Start: i, End: d.skip(i), Type: t, Embedded: reflect.TypeOf(embedded).Elem(),
	})
}
