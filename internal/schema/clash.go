package schema

import (
	"cmp"
	"fmt"
)

// findClash returns the mistake of two fields of t that the options give one key, so that one or both would vanish.
func (o Options) findClash(t Type, candidates []Field) *Mistake {
	if !o.SnakeCase && !o.LowerCamelCase && o.TagKey == "" {
		return nil
	}
	// Candidates come shallowest first, so the first with a key is the one that could hide the others.
	first := make(map[string]Field, len(candidates))
	for _, f := range candidates {
		rival, isTaken := first[f.Key]
		if !isTaken {
			first[f.Key] = f
		} else if !o.mayShareKey(t, rival, f) {
			return &Mistake{t, f.Index, fmt.Sprintf("it has the key %q, as field %s has; give one of them another key in its tag", f.Key, declaration(t, rival.Index).Name)}
		}
	}
	return nil
}

// mayShareKey reports whether two fields with one key are meant to hide each other.
func (o Options) mayShareKey(t Type, a, b Field) bool {
	first, second := declaration(t, a.Index), declaration(t, b.Index)
	if standardKey(first) == standardKey(second) {
		return true // they do so in encoding/json too
	}
	isStyled := a.Name == "" && a.Key != first.Name || b.Name == "" && b.Key != second.Name
	return len(a.Index) != len(b.Index) && (first.Name == second.Name || !isStyled)
}

// standardKey returns the key that encoding/json gives a field.
func standardKey(d Declared) string { return cmp.Or(ParseTag(d.Tag, false).Name, d.Name) }

// declaration returns the field of the struct t that an index leads to.
func declaration(t Type, index []int) Declared { return Path(t, index)[len(index)-1] }
