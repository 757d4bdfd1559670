package decode

import (
	"reflect"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// structDecoder decodes a struct that has no generated function.
type structDecoder struct {
	// members has one for each field, for each [Decoder.caseRule]. One more follows, for all unknown keys.
	members [2][]member
	// brace stands for the start of an object, and only predicts its first member.
	brace [2]member
	keys  Keys
	typ   *mem.Type
	// tracksDuplicates says that a second key for one field may be an error.
	tracksDuplicates bool
	// guards has one for each of the members, if writes to them must be undoable.
	guards []guard
	// v2Member reads the key at i by the rules of encoding/json/v2, and the value too unless it is a field's.
	// It takes and returns a copy of seen, since an address would make the compiler allocate that.
	v2Member func(d *Decoder, i int, v mem.Ref, seen seenKeys) (field, next int, _ seenKeys)
}

// structField decodes one field of a struct.
type structField struct {
	offset mem.FieldOffset
	decode Func
}

// member is all that the loop needs of one field.
type member struct {
	key expectedKey
	structField
	// next is the member that most likely follows.
	next atomic.Pointer[member]
	// zeroTest is the quick test of the field's guard, if it has one.
	zeroTest mem.ZeroTest
	election
	number int32
}

// structExtension adds the options of generated code to a struct. It is an interface so that only programs with such code link them.
type structExtension interface {
	// wrap returns the struct's Func, given the engine's loop.
	wrap(all *schema.Members, loop Func) Func
	// handles reports whether a field needs no function of the engine. It is called after wrap.
	handles(field int) bool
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
		if f.Index != nil && (extension == nil || !extension.handles(n)) { // A union's tag may have no field.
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

// setFields gives p its members, each of which predicts the following one.
func (p *structDecoder) setFields(fields []structField, keys expectedKeys) {
	for rule, expected := range keys {
		members, previous := make([]member, len(expected)), &p.brace[rule]
		for n := range members {
			m := &members[n]
			m.key, m.number = expected[n], int32(n)
			if n < len(fields) {
				m.structField = fields[n]
			}
			if p.guards != nil {
				m.zeroTest = p.guards[n].quickTest()
			}
			previous.expect(m)
			previous = m
		}
		previous.expect(&members[len(members)-1])
		p.members[rule] = members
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
		if tracksDuplicates {
			seen = new(seenKeys) // It stays on the stack.
		}
		i = d.skipOneSpace(i)
		m, k := p.brace[d.caseRule()].next.Load(), d.skipShortSpace(i+1)
		if d.at(i) == '{' && d.depthLeft > 0 && m.key.matchesHead(d.text.Bytes, k) && m.key.matchesTail(d.text.Bytes, k) {
			d.depthLeft--
			i = k + len(m.key.text)
		} else {
			m, i = p.firstMember(d, i, v, seen)
		}
		for m != nil {
			// This inner loop goes on for as long as the predictions hold. With no other path in it, the compiler keeps more in registers.
			var two uint16
			for {
				if tracksDuplicates && !seen.addQuickly(int(m.number)) && p.isDuplicate(d, int(m.number), i, seen) {
					return d.duplicateField(d.keyBefore(i))
				}
				if alwaysGuards || tracksDuplicates && p.guards != nil {
					if m.zeroTest.Load(v) != 0 && d.mode&Checked == 0 && !d.mayWrite(&p.guards[m.number], i, v) {
						return d.text.Len
					}
					d.lastWritten = i
				}
				i = m.decode(d, i, v.Field(m.offset))
				text := d.text.Bytes
				if two = text.U16(i); two == ','|'"'<<8 {
					i++
				} else if byte(two) == ',' {
					i += 1 + scan.RunLength(d.text.NonSpace, i+1)
				} else {
					break
				}
				// The predicted text has the quotes and the colon, so matching it also checks the syntax.
				next := m.next.Load()
				if !next.key.matchesHead(text, i) || !next.key.matchesTail(text, i) {
					break
				}
				m, i = next, i+len(next.key.text)
			}
			if byte(two) != ',' {
				if i = d.skipShortSpace(i); d.at(i) == '}' {
					d.depthLeft++
					i++
					break
				}
			}
			m, i = p.nextMember(d, i, v, m, byte(two) == ',', seen)
		}
		if tracksDuplicates && !seen.unknown.IsEmpty() {
			d.strict.validator.Keys.Close(&seen.unknown)
		}
		return i
	}
}

// firstMember opens an object that does not start as predicted. It returns the first known member, or nil. Seen is nil unless
// the struct tracks duplicates.
func (p *structDecoder) firstMember(d *Decoder, i int, v mem.Ref, seen *seenKeys) (m *member, next int) {
	n, i := d.firstField(i, &p.keys, p.typ.NilPointer(), seen.unknownKeys())
	if seen != nil && n < endOfObject {
		n, i = p.slowMembers(d, n, i, v, seen)
	}
	if n < 0 {
		return nil, i
	}
	members, brace := p.members[d.caseRule()], &p.brace[d.caseRule()]
	if d.isSampled(&brace.election) {
		brace.learn(members, n)
	}
	return &members[n], i
}

// nextMember is [structDecoder.firstMember] for the member after last. The offset is that of its key if isPastComma is set.
func (p *structDecoder) nextMember(d *Decoder, i int, v mem.Ref, last *member, isPastComma bool, seen *seenKeys) (m *member, next int) {
	var n int
	if !isPastComma {
		n, next = d.Field(i, &p.keys, seen.unknownKeys())
	} else if n, next = d.lookUp(i, &p.keys); n < 0 {
		n, next = d.passUnknown(i, n, next, &p.keys, seen.unknownKeys())
	}
	if n < 0 {
		if n, next = p.slowMembers(d, n, next, v, seen); n < 0 {
			return nil, next
		}
	}
	members := p.members[d.caseRule()]
	if d.isSampled(&last.election) {
		last.learn(members, n)
	}
	return &members[n], next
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
			v.SetPointer(d.newValue(target))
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
