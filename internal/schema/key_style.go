package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// findClash returns an error if the key style or the tag key gives two fields of t the same key, so that one or both
// would vanish.
func (o Options) findClash(t Type, candidates []Field) *RuleError {
	if !o.SnakeCase && !o.LowerCamelCase && o.TagKey == "" {
		return nil
	}
	// Candidates come shallowest first, so the first with a key is the one that could hide the others.
	first := make(map[string]Field, len(candidates))
	for _, f := range candidates {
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
