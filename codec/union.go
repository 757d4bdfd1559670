package codec

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/schema"
)

// Tag is the type of a union's tags. One that has marshaling methods, or functions from [For], is written as they write it.
type Tag interface {
	~string | ~bool | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Union makes the interface type I a tagged union. Its JSON is an object in which the member named key holds the tag
// that chooses the Go type, as in {"type":"paid","cents":250}. Variants maps each tag to a sample of its type; the
// sample's content is ignored.
//
// Decoding stores a new value of that type, or a pointer to one if the sample is a pointer. Encoding accepts both, and
// writes the tag first. It also writes the tag when a variant is passed directly to Marshal, or is held by an any.
//
// A variant may declare a field for the key, which must be zero or hold its tag when it is written. A type with
// several tags must declare that field.
func Union[I any, T Tag](key string, variants map[T]I) Option {
	return taggedUnion("Union", schema.UnionLayout{Tagging: schema.InternalTag, Key: key}, variants)
}

// AdjacentUnion is like [Union], but the variant has a member of its own beside the tag, as in
// {"t":"paid","d":{"cents":250}}. A variant may be any JSON value, and has only one tag.
//
// The content is required, except for a struct with no members. Other members of the object are unknown fields.
func AdjacentUnion[I any, T Tag](tagKey, contentKey string, variants map[T]I) Option {
	return taggedUnion("AdjacentUnion", schema.UnionLayout{Tagging: schema.AdjacentTag, Key: tagKey, ContentKey: contentKey}, variants)
}

// ExternalUnion is like [Union], but the tag is the key of an object's only member, as in {"paid":{"cents":250}}. A variant
// may be any JSON value, and has only one tag. A struct with no members is also read from its tag alone, as a string.
func ExternalUnion[I any, T ~string](variants map[T]I) Option {
	return taggedUnion("ExternalUnion", schema.UnionLayout{Tagging: schema.ExternalTag}, variants)
}

// UntaggedUnion is like [Union], but the kind of JSON value chooses the type: boolean, number, string, array or object.
// [New] refuses two variants of one kind, and a variant whose kind depends on its methods or functions. Such a type can
// be the [Fallback]. A variant that is a nil slice or map is written as an empty one, since null is the nil interface.
func UntaggedUnion[I any](variants ...I) Option {
	u := unionOption{name: "UntaggedUnion", layout: schema.UnionLayout{Tagging: schema.NoTag}}
	for _, variant := range variants {
		u.variants = append(u.variants, variantOption{sample: reflect.ValueOf(&variant).Elem()})
	}
	return Option{func(c *config) error { return c.addUnion(reflect.TypeFor[I](), u) }}
}

// Fallback gives the union of I a type for values whose tag is unknown or missing, or whose kind has no variant. The
// whole value is decoded into that type, and no tag is added when it is written. To keep its text, use a type defined
// as [json.RawMessage]. Writing a fallback that would be read back as a variant is an error.
func Fallback[I any](variant I) Option {
	return Option{func(c *config) error {
		return setOnce(c.fallbacks, reflect.TypeFor[I](), reflect.ValueOf(&variant).Elem(), "Fallback")
	}}
}

func taggedUnion[I any, T Tag](name string, layout schema.UnionLayout, variants map[T]I) Option {
	u := unionOption{name: name, layout: layout}
	for tag, variant := range variants {
		u.variants = append(u.variants, variantOption{reflect.ValueOf(tag), reflect.ValueOf(&variant).Elem()})
	}
	return Option{func(c *config) error { return c.addUnion(reflect.TypeFor[I](), u) }}
}
