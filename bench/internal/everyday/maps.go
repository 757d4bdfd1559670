package everyday

import "github.com/briskjson/briskjson/bench/internal/fake"

// mapOf draws from low to high members. Some keys recur and some share a prefix, but sets of keys hardly repeat.
func mapOf[T any](f fake.Source, low, high int, next func(fake.Source) T) map[string]T {
	members := map[string]T{}
	for size := f.Between(low, high); len(members) < size; {
		key := f.OneOf("", "", "", "x-", "app.example/") + f.Words(f.Between(1, 2), "_")
		members[key] = next(f)
	}
	return members
}

func labels(low, high int) func(fake.Source) map[string]string {
	return func(f fake.Source) map[string]string { return mapOf(f, low, high, newLabel) }
}

func newLabel(f fake.Source) string {
	return f.OneOf(f.Word(), f.Words(2, "-"), "true", f.Hex(12), "v"+f.Digits(1)+"."+f.Digits(2), f.Domain())
}

func newAttributes(f fake.Source) map[string]any { return mapOf(f, 4, 16, newAttribute) }

func newAttribute(f fake.Source) any {
	switch f.IntN(12) {
	case 0:
		return mapOf(f, 1, 4, newAttribute)
	case 1:
		return fake.Several(f.IntN(5), f.Word)
	case 2:
		return nil
	case 3:
		return f.Percent(50)
	case 4:
		return price(f)
	case 5, 6:
		return newInteger(f)
	}
	return newString(f)
}
