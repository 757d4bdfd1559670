package schema

import (
	"strings"
	"unicode"
)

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
		if inRun = starts || inRun && !unicode.IsLower(r); !inRun {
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
