package dump

import "fmt"

// width is the most that a report shows of any one text.
const width = 700

// Contrast sets want above got. Of long texts it shows where they first differ.
func Contrast(want, got string) string {
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	if skip := same - width/2; skip > 0 && max(len(want), len(got)) > width {
		want, got = "..."+want[skip:], "..."+got[skip:]
	}
	return "want:  " + Clip(want) + "\ngot:   " + Clip(got)
}

// Clip shortens a long text for a report.
func Clip(text string) string {
	if len(text) <= width {
		return text
	}
	return fmt.Sprintf("%s... (%d bytes more)", text[:width], len(text)-width)
}
