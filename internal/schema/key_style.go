package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
)

// KeyStyle is a user's function from the name of a field to its key.
type KeyStyle struct {
	keyOf func(name string) string
}

// NewKeyStyle returns the style of f, which it calls once for each name, and for one name at a time.
func NewKeyStyle(f func(string) string) *KeyStyle {
	var calling sync.Mutex
	var keys sync.Map
	return &KeyStyle{func(name string) string {
		key, isKnown := keys.Load(name)
		if !isKnown {
			calling.Lock()
			defer calling.Unlock()
			if key, isKnown = keys.Load(name); !isKnown {
				key = f(name)
				keys.Store(name, key)
			}
		}
		return key.(string)
	}}
}

// AskKeyStyle has the key style name the fields of t and of all that it holds, unless seen has them. The engines build
// their functions under a lock, and a user's function that ran there could neither panic nor use JSON itself.
func (o Options) AskKeyStyle(t Type, seen map[Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	if HasElem(t.Kind()) {
		o.AskKeyStyle(t.Elem(), seen)
	}
	if t.Kind() != reflect.Struct {
		return
	}
	for _, f := range declaredFields(t, jsonversion.V2, o) {
		if f.Exported && !f.isFlattened && !f.tag.Skip && f.tag.Name == "" {
			o.KeyOf(f.Name)
		}
		if (f.Exported || f.Embedded) && (!f.tag.Skip || f.Tag.Get(briskjsonTag) != "") {
			o.AskKeyStyle(f.Type, seen)
		}
	}
}

// findClash returns an error if the key style or the tag key gives two fields of t the same key, so that one or both
// would vanish, or gives a field no key that could be read back.
func (o Options) findClash(t Type, candidates []Field) *RuleError {
	if !o.HasKeyStyle() && o.TagKey == "" {
		return nil
	}
	// Candidates come shallowest first, so the first with a key is the one that could hide the others.
	first := make(map[string]Field, len(candidates))
	for _, f := range candidates {
		if f.Key == "" || !utf8.ValidString(f.Key) {
			return &RuleError{t, f.Index, fmt.Sprintf("its key %q is empty or not UTF-8", f.Key)}
		}
		rival, isTaken := first[f.Key]
		if !isTaken {
			first[f.Key] = f
		} else if !mayShareKey(t, rival, f) {
			return &RuleError{t, f.Index, fmt.Sprintf("it has the key %q, as field %s has; give one of them another key in its tag", f.Key, declaration(t, rival.Index).Name)}
		}
	}
	return nil
}

// mayShareKey reports whether two fields of t with one key are meant to hide each other: because they do so in
// encoding/json too, or because tags have given that key to a field and to a deeper one.
func mayShareKey(t Type, a, b Field) bool {
	return slices.Equal(standardKeys(t, a.Index), standardKeys(t, b.Index)) || len(a.Index) != len(b.Index) && a.Name != "" && b.Name != ""
}

// standardKeys returns the keys that lead to a field in the JSON that encoding/json gives a t.
func standardKeys(t Type, index []int) (keys []string) {
	for n, d := range DeclaredPath(t, index) {
		if name := ParseTag(d.Tag, false).Name; name != "" || n == len(index)-1 {
			keys = append(keys, cmp.Or(name, d.Name))
		}
	}
	return keys
}

// snakeCase gives the keys of easyjson's -snake_case, oddities included. A run starts
// at a capital and lasts until a lower-case letter. An underscore goes before the run,
// and before its last character if such a letter follows. A final lone capital gets none.
func snakeCase(name string) string {
	runes := []rune(name)
	var out strings.Builder
	var before rune // the character before the current run
	inRun := false
	for i, r := range runes {
		starts := !inRun && unicode.IsUpper(r)
		inRun = starts || inRun && !unicode.IsLower(r)
		if !inRun {
			before = r
			out.WriteRune(r)
			continue
		}
		last := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if (starts && i+1 < len(runes) || last) && i > 0 && before != '_' {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// lowerCamelCase gives the keys of easyjson's -lower_camel_case: it lowers the opening
// run of capitals, except for a last one that begins the next word.
func lowerCamelCase(name string) string {
	runes := []rune(name)
	for i := 0; i < len(runes) && unicode.IsUpper(runes[i]); i++ {
		if i > 0 && i+1 < len(runes) && unicode.IsLower(runes[i+1]) {
			break
		}
		runes[i] = unicode.ToLower(runes[i])
	}
	return string(runes)
}
