package fake

import (
	"fmt"
	"strings"
)

var (
	smallWords = strings.Fields("the a of to and in is that it for on with as was but not when we this from")
	rareWords  = strings.Fields("café naïve Zürich — don’t 20°C 東京 R&D <none> 👍")
	givenNames = strings.Fields("Ada Bo Carmen Dmitri Eleni Farid Grace Hiroshi Ines José Kwame Li Maren Noor Zoë")
	surnames   = strings.Fields("Abbott Chen Diaz Eriksson Fofana Haddad Ivanova Kim Müller O'Neill Okafor Patel")
)

// Name returns a person's name, now and then with a letter outside ASCII.
func (f Source) Name() string { return f.OneOf(givenNames...) + " " + f.OneOf(surnames...) }

// Email returns an address at a [Source.Domain].
func (f Source) Email() string { return f.Word() + f.Digits(f.IntN(4)) + "@" + f.Domain() }

// URL returns the address of a page.
func (f Source) URL() string { return "https://" + f.Domain() + "/" + f.Words(f.Between(1, 4), "/") }

// Sentence returns a few words, nearly all ASCII, and a full stop.
func (f Source) Sentence() string {
	words := Several(f.Between(3, 16), func() string {
		switch {
		case f.Percent(1):
			return f.OneOf(rareWords...)
		case f.Percent(45):
			return f.OneOf(smallWords...)
		}
		return f.Word()
	})
	return f.OneOf("The ", "A ", "Our ", "Each ", "If the ") + strings.Join(words, " ") + "."
}

// Prose returns at least size bytes of paragraphs, lists and quotations.
func (f Source) Prose(size int) string {
	var text strings.Builder
	for text.Len() < size {
		format := "%s"
		if f.Percent(20) {
			format = `"%s"`
		}
		fmt.Fprintf(&text, format, f.Sentence())
		text.WriteString(f.OneOf(" ", " ", " ", " ", "\n", "\n\n", "\n- "))
	}
	return text.String()
}

// Chinese returns about n characters that are drawn from the common ideographs, with punctuation and a few Latin words.
func (f Source) Chinese(n int) string {
	const firstIdeograph, common = 0x4E00, 3500
	return strings.Join(Several(n, func() string {
		switch {
		case f.Percent(8):
			return f.OneOf("，", "，", "。", "、")
		case f.Percent(1):
			return f.OneOf(f.Word(), f.Digits(2), "\n")
		}
		return string(rune(firstIdeograph + f.IntN(common)))
	}), "")
}
