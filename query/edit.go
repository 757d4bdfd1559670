package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/json"
)

// Set returns a copy of data that has at the pointer what [json.Marshal] makes of value. The last step may be a
// key that the object lacks, or "-" for the end of an array; any other step that is missing is [ErrNotFound].
//
// Where a key is repeated, the value goes where [Get] looks, and the old values under earlier repetitions are
// removed, so that no parser finds them. An old element is removed with the member that holds its array.
// All other bytes are kept. If only an earlier repetition leads to the pointer, Set fails, but not with ErrNotFound.
func Set(data []byte, pointer string, value any) ([]byte, error) {
	if err := checkPointer(pointer); err != nil {
		return nil, err
	}
	target, ok := validateAndFind(data, pointer)
	if !ok {
		return nil, syntaxError(data)
	}
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	if !scan.ValidWithin(text, scan.MaxDepth-strings.Count(pointer, "/")) {
		return nil, fmt.Errorf("query: the result would nest deeper than %d", scan.MaxDepth)
	}
	e := editor{Walker: scan.Walker{Text: data}, target: target, value: text}
	hasPlace := target.end != 0 || e.prepareToAdd(pointer)
	e.removeOld(pointer)
	switch {
	case hasPlace:
		e.replace(e.target.start, e.target.end, e.value)
		return e.finish(), nil
	case e.out != nil:
		return nil, fmt.Errorf("query: cannot set %q: %w", strings.Clone(pointer), errOnlyHidden)
	}
	return nil, notFound(pointer)
}

// Delete returns a copy of data without the member or element at the pointer. Where a key is repeated, each
// repetition loses it, including those that [Get] does not see. If none has it, the error is [ErrNotFound].
func Delete(data []byte, pointer string) ([]byte, error) {
	if err := check(data, pointer); err != nil {
		return nil, err
	}
	if pointer == "" {
		return nil, fmt.Errorf("query: %w", errDeletesAll)
	}
	e := editor{Walker: scan.Walker{Text: data}}
	e.removeOld(pointer)
	if e.out == nil {
		return nil, notFound(pointer)
	}
	return e.finish(), nil
}

// An editor copies valid text, and leaves out the old values at a pointer. That includes values under a key that is
// repeated later: Get ignores those, but Peek finds them, and so does decoding into a struct.
type editor struct {
	scan.Walker

	// For Set, value replaces target. That lies in the last repetition of every key, and so after all that is removed.
	value  []byte // nil for Delete
	target span
	// extended is the array that Set appends to, if it does.
	extended span

	out    []byte // nil until the first change
	copied int    // the offset in the text up to which it has been copied or dropped
}

// prepareToAdd sets the target to the end of the object or array that p's last step is in. It reports whether a value
// can be added there.
func (e *editor) prepareToAdd(p string) bool {
	slash := strings.LastIndexByte(p, '/')
	parent, _ := findLast(&e.Walker, scan.SkipSpace(e.Text, 0), p[:slash])
	var prefix []byte
	switch token, kind := p[slash+1:], parent.in(e.Text).Kind(); {
	case kind == Object:
		prefix = append(quoteKey(pointer.Key(token, nil)), ':')
	case kind != Array || token != "-":
		return false
	default:
		e.extended = parent
	}
	at := e.beforeSpace(parent.end - 1)
	if at > parent.start+1 {
		prefix = slices.Insert(prefix, 0, ',')
	}
	e.target, e.value = span{at, at}, append(prefix, e.value...)
	return true
}

// quoteKey returns the text of a new key, as [json.Marshal] would write it.
func quoteKey(key string) []byte { return scan.AppendQuoted(nil, key, scan.HTMLEscapes) }

func (e *editor) removeOld(p string) {
	var buf [8]pointer.Step
	e.visit(scan.SkipSpace(e.Text, 0), pointer.AppendSteps(buf[:0], p))
}

// visit removes the old values at the steps within the value at i, and returns that value's end.
// If isOld is true it has changed nothing, and the caller must remove the value whole.
func (e *editor) visit(i int, steps []pointer.Step) (end int, isOld bool) {
	switch {
	case len(steps) == 0:
		return e.End(i), i != e.target.start
	case e.Text[i] == '{':
		at, more := e.Find(i+1, steps[0].Key)
		for ; more; at, more = e.Find(end, steps[0].Key) {
			if end, isOld = e.visit(at, steps[1:]); isOld {
				e.remove(e.keyBefore(at), end)
			}
		}
		return at, false
	case e.Text[i] == '[':
		// Decoding into a struct merges an appended element with the one that has its index in a hidden array.
		if len(steps) == 1 && steps[0].Index < 0 && i < e.extended.start {
			steps[0].Index = e.length(e.extended)
		}
		if steps[0].Index < 0 {
			break
		}
		at, found := e.Advance(i+1, steps[0].Index)
		if !found {
			return at, false
		}
		// Set must not move the next element to the pointer. So it removes the whole array, which a later one replaces for decoders.
		if end, isOld = e.visit(at, steps[1:]); isOld && e.value == nil {
			e.remove(at, end)
			isOld = false
		}
		return e.Leave(end), isOld
	}
	return e.End(i), false
}

func (e *editor) length(array span) (n int) {
	for at, more := e.Next(array.start + 1); more; at, more = e.Next(e.End(at)) {
		n++
	}
	return n
}

// keyBefore returns the start of the member whose value is at i.
func (e *editor) keyBefore(i int) int {
	colon := e.beforeSpace(i) - 1
	i = e.beforeSpace(colon) - len(`""`)
	// Each quote within a key has a backslash before it, and the opening one cannot.
	for e.Text[i] != '"' || e.Text[i-1] == '\\' {
		i--
	}
	return i
}

// beforeSpace returns the start of the space that ends at i. It does not go back into text that has been copied.
func (e *editor) beforeSpace(i int) int {
	for i > e.copied && scan.IsSpace(e.Text[i-1]) {
		i--
	}
	return i
}

// remove takes out a member or an element, with the comma before it if one is left, or else with the one after it.
func (e *editor) remove(start, end int) {
	if before := e.beforeSpace(start); before > e.copied && e.Text[before-1] == ',' {
		start = e.beforeSpace(before - 1)
	} else if next, more := e.Next(end); more {
		end = next
	}
	e.replace(start, end, nil)
}

func (e *editor) replace(start, end int, text []byte) {
	if e.out == nil {
		e.out = make([]byte, 0, len(e.Text)-(end-start)+len(e.value))
	}
	e.out, e.copied = append(append(e.out, e.Text[e.copied:start]...), text...), end
}

func (e *editor) finish() []byte { return append(e.out, e.Text[e.copied:]...) }
