package decode

import (
	"slices"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// This file is the strict mode of sigs.k8s.io/json. Decoding only lists offsets. If there are any, one walk
// over the text then works out their paths.

// KeyReporter is given the path of an unknown or a repeated key, such as spec.ports[0].name. It returns whether it wants more.
type KeyReporter = func(path string, isDuplicate bool) bool

// listedKey is a key to report, or an object that may repeat some.
type listedKey struct {
	offset int
	kind   listedKind
}

type listedKind uint8

const (
	unknownKey listedKind = iota
	duplicateKey
	// objectToSearch has become a map, whose size can only show that some key may have been repeated.
	objectToSearch
)

func (d *Decoder) list(offset int, kind listedKind) {
	d.strict.listed = append(d.strict.listed, listedKey{offset, kind})
}

// listingDuplicates wraps the function of a map. A key's method may make two entries of one text, so unless
// the keys are plain, the map's size shows nothing.
func listingDuplicates(decodeMap Func, hasPlainKeys bool) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		end := decodeMap(d, i, v)
		if (d.strict.maybeDuplicate || !hasPlainKeys) && d.isObject(i) {
			d.listObject(i)
		}
		return end
	}
}

// listObject lists the object at i, and so settles maybeDuplicate for the objects around it.
func (d *Decoder) listObject(i int) {
	d.strict.maybeDuplicate = false
	d.list(d.text.SkipSpace(i), objectToSearch)
}

// reportKeys reports what has been listed in a valid text.
func reportKeys(text []byte, listed []listedKey, report KeyReporter) {
	// An object is listed after all that is inside it.
	slices.SortFunc(listed, func(a, b listedKey) int { return a.offset - b.offset })
	w := keyWalk{walker: scan.Walker{Text: text}, listed: listed, report: report}
	w.visit(scan.SkipSpace(text, 0), "")
}

// keyWalk enters only the values that hold something listed.
type keyWalk struct {
	walker scan.Walker
	// listed has what has not been reached yet.
	listed []listedKey
	path   []byte
	report KeyReporter
	isDone bool
}

// reaches reports whether the next entry of the list starts before end.
func (w *keyWalk) reaches(end int) bool { return len(w.listed) > 0 && w.listed[0].offset < end }

// visit walks the array or object at i. The dot goes between its path and a key, and is empty at the top.
func (w *keyWalk) visit(i int, dot string) {
	var seen map[string]bool
	if w.reaches(i + 1) {
		seen, w.listed = map[string]bool{}, w.listed[1:]
	}
	text, pathLen := w.walker.Text, len(w.path)
	at, found := w.walker.Next(i + 1)
	for n := int64(0); found && !w.isDone && (seen != nil || len(w.listed) > 0); n++ {
		var child scan.Child
		if text[i] == '[' {
			child = scan.Child{Start: at, End: w.walker.End(at)}
			w.path = append(strconv.AppendInt(append(w.path[:pathLen], '['), n, 10), ']')
		} else {
			child = w.walker.Member(at)
			w.path = scan.AppendUnquoted(append(w.path[:pathLen], dot...), text[at:child.KeyEnd])
			w.checkKey(at, w.path[pathLen:], seen)
		}
		if w.reaches(child.End) {
			w.visit(child.Start, ".")
		}
		at, found = w.walker.Next(child.End)
	}
}

// checkKey reports the key at i if it is listed, or if seen has it. Seen is nil unless the object is to be searched.
func (w *keyWalk) checkKey(i int, key []byte, seen map[string]bool) {
	switch {
	case w.reaches(i + 1):
		w.isDone = !w.report(string(w.path), w.listed[0].kind == duplicateKey)
		w.listed = w.listed[1:]
	case seen[string(key)]:
		w.isDone = !w.report(string(w.path), true)
	case seen != nil:
		seen[string(key)] = true
	}
}
