package schema

import (
	"cmp"
	"fmt"
	"slices"
)

// findClash returns the mistake of two fields of t that the options give one key, so that one or both would vanish.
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

// declaration returns the field of the struct t that an index leads to.
func declaration(t Type, index []int) StructField { return DeclaredPath(t, index)[len(index)-1] }
