package decode

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// Keys lists the members of a struct, and says how to treat other keys. The engine fills it in before any call uses it.
type Keys struct {
	Names []string
	// CaseSensitive turns off matching by case folding.
	CaseSensitive bool
	// Undecoded compares keys as they are written, escapes and all.
	Undecoded bool
	// RejectUnknown makes any other key an error.
	RejectUnknown bool
	// KeepUnknown reports any other key as the field after the last.
	KeepUnknown bool

	// readOnly has the folded names of the readonly fields, whose keys are passed over in any case.
	readOnly map[string]int
	table    *keyTable
}

// keyTable is Keys prepared for lookup.
type keyTable struct {
	// slots is a hash table, with linear probing, of the names that need no escapes.
	// The hash ignores case, so a key meets every ASCII name that differs from it only in case.
	slots []keySlot
	shift uint
	// cases has an entry for each field. They are apart from the slots, most of which are free.
	cases    []keyCases
	expected expectedKeys
	// successors is for a generated function. It has an entry for each field, and one before them for the start of the object.
	successors []successor
	// byName serves the keys that slots cannot. Most programs never need it.
	byName func() (exact, folded map[string]int)
	// hasUnusualNames is set if a name is not ASCII or needs escapes.
	hasUnusualNames bool
	// unknownNeedsSlowPath says that a key which is not in the slots cannot simply be skipped.
	unknownNeedsSlowPath bool
}

// keySlot is one name in the table.
type keySlot struct {
	// head and tail are the first and the last eight bytes of the name.
	head, tail uint64
	length     int32 // plus one, so that zero marks a free slot
	field      int32
}

// keyCases has the case bit of each letter in the head and the tail of a name, if the name takes every key that
// differs from it only there. That needs no other name to be alike.
type keyCases struct{ head, tail uint64 }

// expectedKeys has an entry for each field, and one that matches nothing after them. There are two
// such lists: one that ignores case where it may, and one for the flag CaseSensitive.
type expectedKeys [2][]expectedKey

// expectedKey is a name with its quotes and colon, ready to compare in place. Its first 16 bytes are in words, and
// masks clears the bytes after its end and the case bits that are ignored.
type expectedKey struct {
	words, masks [2]uint64
	text         string
}

// caseBits has, in each byte, the bit in which the two cases of an ASCII letter differ.
const caseBits = 0x2020202020202020

// hash multiplies by 2^64 over the golden ratio and keeps the top bits, which is Fibonacci hashing.
func (t *keyTable) hash(head, tail uint64, n int) int {
	return int(((head | caseBits) + bits.RotateLeft64(tail|caseBits, 29) + uint64(n)) * 0x9E3779B97F4A7C15 >> (t.shift & 63))
}

// prepare builds the table, and returns the keys for a loop to predict. The given fields claim folded names in that order.
func (k *Keys) prepare(foldOrder []int) expectedKeys {
	size := bits.Len(uint(3*len(k.Names) + 4))
	t := &keyTable{
		slots: make([]keySlot, 1<<size), shift: uint(64 - size), cases: make([]keyCases, len(k.Names)),
		byName: sync.OnceValues(func() (exact, folded map[string]int) { return mapNames(k.Names, foldOrder) }),
	}
	exact := slices.Repeat([]expectedKey{noKey}, len(k.Names)+1)
	for field, name := range k.Names {
		t.add(name, field)
		exact[field] = expect(name, ":")
	}
	anyCase := slices.Clone(exact)
	if !k.CaseSensitive && !t.hasUnusualNames {
		t.allowAnyCase(anyCase, foldOrder)
	}
	t.unknownNeedsSlowPath = t.hasUnusualNames || k.KeepUnknown || k.RejectUnknown
	k.table = t
	return expectedKeys{anyCase, exact}
}

func mapNames(names []string, foldOrder []int) (exact, folded map[string]int) {
	exact, folded = make(map[string]int, len(names)), make(map[string]int, len(names))
	// Going backwards lets the first claim on a key be the one that stays.
	for field, name := range slices.Backward(names) {
		exact[name] = field
	}
	for _, field := range slices.Backward(foldOrder) {
		folded[string(schema.AppendFolded(nil, []byte(names[field])))] = field
	}
	return exact, folded
}

func (t *keyTable) add(name string, field int) {
	escaped := needsEscape(name)
	t.hasUnusualNames = t.hasUnusualNames || escaped || utf8.RuneCountInString(name) != len(name)
	if escaped {
		return
	}

	head, tail := scan.KeyWords(mem.View(append([]byte(name), make([]byte, 8)...)), 0, len(name))
	at := t.hash(head, tail, len(name))
	for t.slots[at].length != 0 {
		at = (at + 1) & (len(t.slots) - 1)
	}
	t.slots[at] = keySlot{head: head, tail: tail, length: int32(len(name) + 1), field: int32(field)}
}

// noKey matches nothing, under its mask of zero.
var noKey = expectedKey{words: [2]uint64{1}}

func needsEscape(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' })
}

// expect returns what matches s in quotes, and then the suffix. If s is long or needs an escape, that is [noKey].
func expect(s, suffix string) expectedKey {
	if needsEscape(s) {
		return noKey
	}
	return expectText(`"` + s + `"` + suffix)
}

// expectText returns what matches the text as it is, or [noKey] if that is long.
func expectText(text string) expectedKey {
	if len(text) > 32 {
		return noKey
	}
	var words, masks [16]byte
	for i := range copy(words[:], text) {
		masks[i] = 0xFF
	}
	le := binary.LittleEndian
	return expectedKey{
		[2]uint64{le.Uint64(words[:]), le.Uint64(words[8:])},
		[2]uint64{le.Uint64(masks[:]), le.Uint64(masks[8:])}, text,
	}
}

// allowAnyCase sets the case bits of the names, and clears them in the expected keys. All names must be ASCII.
func (t *keyTable) allowAnyCase(expected []expectedKey, foldOrder []int) {
	folds := make([]bool, len(t.cases))
	for _, field := range foldOrder {
		folds[field] = true
	}
	for at := range t.slots {
		s := &t.slots[at]
		if s.length != 0 && folds[s.field] && t.countAlike(s) == 1 {
			t.cases[s.field] = keyCases{scan.LetterCases(s.head), scan.LetterCases(s.tail)}
			expected[s.field].ignoreCase()
		}
	}
}

// countAlike counts the names that the hash cannot tell from that of s, its own included.
func (t *keyTable) countAlike(s *keySlot) (count int) {
	for at := t.hash(s.head, s.tail, int(s.length-1)); t.slots[at].length != 0; at = (at + 1) & (len(t.slots) - 1) {
		if other := &t.slots[at]; other.length == s.length && other.isAlike(s.head, s.tail) {
			count++
		}
	}
	return count
}

// isAlike reports whether the words of a key differ from the slot's only in the bits that tell case.
func (s *keySlot) isAlike(head, tail uint64) bool { return (s.head^head|s.tail^tail)&^caseBits == 0 }

// foldsTo reports whether the words of a key differ from the slot's only in the case of the given letters.
func (s *keySlot) foldsTo(head, tail uint64, cases keyCases) bool {
	return (s.head^head)&^cases.head|(s.tail^tail)&^cases.tail == 0
}

func (e *expectedKey) ignoreCase() {
	for i, w := range e.words {
		e.words[i], e.masks[i] = w&^scan.LetterCases(w), e.masks[i]&^scan.LetterCases(w)
	}
}

// caseRule returns 1 under the flag CaseSensitive and otherwise 0, with no branch. That is the index into a pair of expected keys.
func (d *Decoder) caseRule() int { return int(d.flags / CaseSensitive & 1) }

// matchesHead reports whether the first 16 bytes of the key are at i.
func (e *expectedKey) matchesHead(b mem.Bytes, i int) bool {
	return b.U64(i)&e.masks[0] == e.words[0] && b.U64(i+8)&e.masks[1] == e.words[1]
}

// matchesTail reports whether the rest of the key is at i.
func (e *expectedKey) matchesTail(b mem.Bytes, i int) bool {
	return len(e.text) <= 16 || b.Has32(i, e.text)
}

// describe makes k the keys of a struct with the given members.
func (k *Keys) describe(tk typeKey, all *schema.Members) expectedKeys {
	options := tk.Profile().Options
	k.CaseSensitive, k.Undecoded, k.RejectUnknown = options.CaseSensitive, options.DisableMembersUnescape, options.DisallowUnknownFields
	k.Names, k.KeepUnknown = make([]string, len(all.Fields)), all.Unknown.Has(schema.InFallback|schema.InUnknown|schema.ReadByMethod)
	for n, f := range all.Fields {
		k.Names[n] = f.Key
		if isReadOnly(f) {
			if k.readOnly == nil {
				k.readOnly = map[string]int{}
			}
			k.readOnly[string(schema.AppendFolded(nil, []byte(f.Key)))] = n
		}
	}
	return k.prepare(all.FoldOrder())
}
