package encode

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// A variant that is a map, or has methods or functions, writes its object by itself. The tag must then be
// put first, and a member with the same key taken out. A fallback's object must be searched for that key too.
//
// Such objects can nest, so doing that at once would copy or scan the innermost text again at every level.
// Instead each object notes where it ends, which lets outer searches jump over it, and notes its edits.
// The outermost one applies them all in a single copy. That relies on a Codec never streaming.

// tagState is the state of the outermost such object that is being written.
type tagState struct {
	// depth counts such objects that are open.
	depth int
	// ends has the end of each finished one within, by its start.
	ends  map[int]int
	edits []tagEdit
}

// tagEdit replaces the output from start to end by a member with a tag and its comma, or by nothing if key is empty.
type tagEdit struct {
	start, end int
	key        string
	tag        schema.UnionTag
	// object is the start of the object that is edited.
	object int
}

// newTaggedFunc returns the Func for a variant of type t whose object is written by value.
func newTaggedFunc(variant *schema.Variant, t reflect.Type, value Func) Func {
	return func(e *Encoder, start int, v mem.Ref) int {
		e.tags.depth++
		end := value(e, start, v)
		if t.Kind() == reflect.Map && string(e.storage[start:end]) == "null" {
			end = e.Put16(start, "{}")
		}
		if e.storage[start] != '{' {
			return e.fail(fmt.Errorf("json: a %v is not written as an object, so it cannot have a tag", t))
		}
		if tag, found := e.tags.pendingTag(start, variant.Key); found {
			e.chooseTag(variant, t, tag)
			return e.endTagged(start, end)
		}
		var tag schema.UnionTag
		e.forEachMember(start, end, func(key string, value []byte, from, to int) {
			if key != variant.Key {
				return
			}
			if own := tagOf(value); own.Text != "" {
				tag = e.chooseTag(variant, t, own)
			}
			e.tags.edits = append(e.tags.edits, tagEdit{start: from, end: to, object: start})
		})
		e.tags.edits = append(e.tags.edits, tagEdit{start + 1, start + 1, variant.Key, e.chooseTag(variant, t, tag), start})
		return e.endTagged(start, end)
	}
}

// withTagCheck adds to the function of a fallback, of type t, a check that what it writes would be read back as the fallback.
func withTagCheck(f contentFunc, u *typeinfo.Union, t reflect.Type) contentFunc {
	return func(e *Encoder, start int, v any) int {
		e.tags.depth++
		end := f(e, start, v)
		check := func(tag schema.UnionTag) {
			if u.HasTag(u.AsRead(tag)) {
				e.fail(fmt.Errorf("json: the fallback %v has the tag %v, so it would be read back as a variant", t, tag))
			}
		}
		switch out := e.storage[start:end]; {
		case out[0] == 'n':
		case u.Tagging == schema.NoTag:
			isQuotedNumber := u.QuotedNumbers && out[0] == '"' && scan.IsNumber(out[1:max(len(out)-1, 1)])
			if u.HasTag(schema.KindTag(scan.KindOf(out[0]))) || isQuotedNumber && u.HasTag(schema.KindTag(scan.NumberKind)) {
				e.fail(fmt.Errorf("json: the fallback %v is a JSON %s that would be read back as a variant", t, scan.KindName(out[0])))
			}
		case u.Tagging == schema.ExternalTag && out[0] == '"':
			check(tagOf(out))
		case out[0] != '{':
			e.fail(fmt.Errorf("json: the fallback %v is not written as an object, so it could not be read back", t))
		case u.Tagging == schema.ExternalTag:
			e.forEachMember(start, end, func(key string, _ []byte, _, _ int) { check(schema.UnionTag{Text: key, IsString: true}) })
		default:
			if tag, found := e.tags.pendingTag(start, u.Key); found {
				check(tag)
			}
			e.forEachMember(start, end, func(key string, value []byte, _, _ int) {
				if key == u.Key {
					check(tagOf(value))
				}
			})
		}
		return e.endTagged(start, end)
	}
}

// tagOf returns the tag that a value of the output stands for. Null stands for none.
func tagOf(value []byte) schema.UnionTag {
	switch {
	case string(value) == "null":
		return schema.UnionTag{}
	case len(value) > 1 && value[0] == '"':
		return schema.UnionTag{Text: unquoted(value), IsString: true}
	}
	return schema.UnionTag{Text: mem.String(value)}
}

// pendingTag returns the tag that the object at start is already to get under a key. That happens
// when a variant hands its whole object to another.
func (t *tagState) pendingTag(start int, key string) (tag schema.UnionTag, found bool) {
	for n := len(t.edits) - 1; n >= 0 && t.edits[n].object == start; n-- {
		if t.edits[n].key == key {
			return t.edits[n].tag, true
		}
	}
	return schema.UnionTag{}, false
}

// forEachMember visits the members of the output from start to end, if that is an object. The range that it gives
// includes any comma after the member.
func (e *Encoder) forEachMember(start, end int, visit func(key string, value []byte, from, to int)) {
	// The output is compact. It is also valid, unless the user has vouched for a RawMessage that is not.
	out := e.storage[:end]
	for at := start + 1; out[start] == '{' && at < end && out[at] == '"'; {
		colon := scan.StringEnd(out, at)
		stop := e.tags.memberEnd(out, colon)
		if stop == end || colon < at+len(`""`) || stop <= colon+1 {
			return
		}
		next := stop
		if out[stop] == ',' {
			next++
		}
		visit(unquoted(out[at:colon]), out[colon+1:stop], at, next)
		at = next
	}
}

// memberEnd returns the offset of the comma or brace after the member whose colon is at i, or else the length of out.
func (t *tagState) memberEnd(out []byte, i int) int {
	for depth := 0; i < len(out); i++ {
		switch c := out[i]; {
		case c == '"':
			i = scan.StringEnd(out, i) - 1
		case c == '{' && t.ends[i] != 0:
			i = t.ends[i] - 1
		case c == '{', c == '[':
			depth++
		case depth == 0 && (c == ',' || c == '}'):
			return i
		case c == '}', c == ']':
			depth--
		}
	}
	return len(out)
}

// endTagged ends the object from start to end, and returns the offset after it.
func (e *Encoder) endTagged(start, end int) int {
	t := &e.tags
	t.depth--
	if t.depth > 0 {
		if t.ends == nil {
			t.ends = map[int]int{}
		}
		t.ends[start] = end
		return end
	}
	if len(t.edits) > 0 {
		end = e.applyEdits(start, end)
	}
	t.ends, t.edits = nil, t.edits[:0]
	return e.Reserve(end)
}

// applyEdits writes the output from start to end again, with all edits.
func (e *Encoder) applyEdits(start, end int) int {
	if e.depth.deep != nil {
		e.checkNesting(end) // the edits add no bracket, so the text need not be read again
	}
	// Of two tags for one object, the outer union's was noted later and is written first.
	edits := e.tags.edits
	slices.Reverse(edits)
	slices.SortStableFunc(edits, func(a, b tagEdit) int { return cmp.Or(a.start-b.start, a.end-b.end) })

	base := len(e.scratch)
	e.scratch = append(e.scratch, e.storage[start:end]...)
	old, i, done := mem.String(e.scratch[base:]), start, start
	copyTo := func(to int) {
		if to > done && old[done-start] == '}' && e.storage[i-1] == ',' {
			i-- // the member that followed this comma is gone, or there was none
		}
		i = e.Put(i, old[done-start:to-start])
	}
	for _, edit := range edits {
		copyTo(edit.start)
		done = edit.end
		if edit.key != "" {
			i = e.Byte(e.tagMember(i, edit.key, edit.tag), ',')
		}
	}
	copyTo(end)
	e.scratch = e.scratch[:base]
	if e.depth.deep != nil {
		e.depth.deep.scanned = i
	}
	return i
}

// rollBack forgets the objects from start on, whose writing a panic has cut short. Depth and edits are those from before them.
func (t *tagState) rollBack(start, depth, edits int) {
	t.depth, t.edits = depth, t.edits[:edits]
	maps.DeleteFunc(t.ends, func(at, _ int) bool { return at >= start })
}
