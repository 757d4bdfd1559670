package formats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
)

// layoutNamed returns the layout for a format: that of a constant of package time, or the format itself if it is a
// layout. Otherwise it returns "".
func layoutNamed(name string) string {
	for _, known := range [...][2]string{
		{"Layout", time.Layout}, {"ANSIC", time.ANSIC}, {"UnixDate", time.UnixDate}, {"RubyDate", time.RubyDate}, {"Kitchen", time.Kitchen},
		{"RFC822", time.RFC822}, {"RFC822Z", time.RFC822Z}, {"RFC850", time.RFC850}, {"RFC1123", time.RFC1123},
		{"RFC1123Z", time.RFC1123Z}, {"RFC3339", time.RFC3339}, {"RFC3339Nano", time.RFC3339Nano},
		{"Stamp", time.Stamp}, {"StampMilli", time.StampMilli}, {"StampMicro", time.StampMicro}, {"StampNano", time.StampNano},
		{"DateTime", time.DateTime}, {"DateOnly", time.DateOnly}, {"TimeOnly", time.TimeOnly},
	} {
		if name == known[0] {
			return known[1]
		}
	}
	// A misspelt name, such as RFC339, would otherwise pass for a layout with an hour in it.
	isWord := name != "" && unicode.IsLetter(rune(name[0])) && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	// So would "time.RFC3339", and "ISO-8601" would pass for a layout with a month.
	lower := strings.ToLower(name)
	namesStandard := strings.Contains(lower, "rfc") || strings.HasPrefix(lower, "iso")
	if isWord || namesStandard || time.Date(1999, 11, 28, 22, 58, 59, 0, time.UTC).Format(name) == name {
		return ""
	}
	return name
}

// Layout writes times so that it reads them back as the same instant, to its own precision.
type Layout struct {
	text string
	// zone is the zone of times whose text has no offset.
	zone *time.Location

	hasYear, hasDate, hasClock, hasOffset, hasZoneName bool
	// isReliable lets Append skip reading its output back: that works for any time with a year of four digits, at an
	// offset of whole minutes.
	isReliable bool
}

// NewLayout returns the Layout for a format that [Check] has accepted. The zone may be nil, for UTC.
func NewLayout(name string, zone *time.Location) *Layout {
	l := &Layout{text: layoutNamed(name), zone: cmp.Or(zone, time.UTC)}
	// Package time does not tell what a layout has, but a part is there if changing it changes the text.
	sample := func(year, day, hour, minute int, zone string, offset int) string {
		return time.Date(year, 3, day, hour, minute, 0, 0, time.FixedZone(zone, offset)).Format(l.text)
	}
	usual := sample(2001, 4, 5, 6, "AAA", 3600)
	l.hasYear = usual != sample(2007, 4, 5, 6, "AAA", 3600) // that year has the same weekdays
	l.hasDate = l.hasYear && usual != sample(2001, 11, 5, 6, "AAA", 3600)
	l.hasClock = usual != sample(2001, 4, 18, 7, "AAA", 3600)
	l.hasOffset = usual != sample(2001, 4, 5, 6, "AAA", 7200)
	l.hasZoneName = usual != sample(2001, 4, 5, 6, "BBB", 3600)
	if !l.hasOffset && namesUTC(usual) {
		l.zone, l.hasClock = time.UTC, true // even a date is then that of UTC
	}
	l.isReliable = !l.hasZoneName && (l.hasOffset || l.zone == time.UTC) && l.readsHardTimes()
	return l
}

// namesUTC reports whether a time's text has Z, GMT or UTC as a word, and so claims to be in UTC.
func namesUTC(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool { return word == "Z" || word == "GMT" || word == "UTC" })
}

// readsHardTimes tries the times that a layout can garble: by a year of two digits, a clock of twelve
// hours, numbers of any width that touch, or an offset without its minutes.
func (l *Layout) readsHardTimes() bool {
	zone := time.UTC
	if l.hasOffset {
		zone = time.FixedZone("", -(3*3600 + 30*60))
	}
	for _, t := range []time.Time{
		time.Date(1, 1, 11, 1, 11, 1, 0, zone), time.Date(1950, 11, 1, 23, 1, 11, 0, zone), time.Date(9999, 1, 1, 13, 1, 1, 0, zone),
	} {
		if !l.readsBack(t.Format(l.text), t) {
			return false
		}
	}
	return true
}

// Append appends the text of t. It fails if that would be read as another time, or not at all.
func (l *Layout) Append(dst []byte, t time.Time) ([]byte, error) {
	if !l.hasOffset && (l.hasClock || l.hasZoneName) {
		t = t.In(l.zone)
	}
	out := t.AppendFormat(dst, l.text)
	const day, lastYear = 24 * 3600, 9999
	if _, offset := t.Zone(); l.isReliable && offset%60 == 0 && -day < offset && offset < day && uint(t.Year()) <= lastYear {
		return out, nil
	}
	if l.readsBack(string(out[len(dst):]), t) {
		return out, nil
	}
	if l.hasOffset && t.Location() != time.UTC {
		return l.Append(dst, t.UTC()) // the layout cannot spell this zone
	}
	return dst, fmt.Errorf("json: the layout %q cannot hold the time %v: %q would not be read back as that", l.text, t, out[len(dst):])
}

// readsBack reports whether text, which is that of t, is read as t in all that the layout has.
func (l *Layout) readsBack(text string, t time.Time) bool {
	back, err := l.Parse(text)
	if err != nil || l.hasYear && back.Year() != t.Year() {
		return false
	}
	_, offset := t.Zone()
	_, offsetBack := back.Zone()
	if offset != offsetBack && (l.hasOffset || l.hasDate && l.hasClock) {
		return false // as in the hour that comes twice when the clocks go back
	}
	if !l.hasClock {
		back = time.Date(back.Year(), back.Month(), back.Day(), 0, 0, 0, 0, time.UTC) // a day may start after midnight
	}
	// Each number must be the same, unless the layout lacks it and so gives the first of its kind.
	for _, part := range [...]struct{ want, got, absent int }{
		{int(t.Month()), int(back.Month()), 1}, {t.Day(), back.Day(), 1}, {t.Hour(), back.Hour(), 0},
		{t.Minute(), back.Minute(), 0}, {t.Second(), back.Second(), 0},
	} {
		if part.got != part.want && part.got != part.absent {
			return false
		}
	}
	return true
}

// Parse reads a time. Text without an offset is in the layout's zone. The only zone names allowed are that zone's, UTC
// and GMT.
func (l *Layout) Parse(text string) (time.Time, error) {
	if l.hasOffset {
		return time.Parse(l.text, text)
	}
	t, err := time.ParseInLocation(l.text, text, l.zone)
	switch name, _ := t.Zone(); {
	case err != nil:
	case t.Location() != l.zone && name != "UTC" && name != "GMT":
		// Package time gives an unknown name the offset 0.
		return time.Time{}, fmt.Errorf("the time zone %q is not known in %v; write an offset, or choose the zone with codec.TimeZone", name, l.zone)
	case !l.hasClock && t.Year() == 1 && t.YearDay() == 1:
		return time.Time{}, nil // the zero time must stay zero in every zone
	case !l.hasClock && t.Hour() > 12:
		// The clocks went forward at midnight, and package time has chosen the evening before.
		_, t = t.ZoneBounds()
	}
	return t, err
}
