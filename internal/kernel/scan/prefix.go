package scan

// syntheticPrefixes has the shortest text that leads to each state, within an array and within an object.
var syntheticPrefixes = [...][2]string{
	atValue: {`[0,`, `{"":`}, atFirstElement: {`[`}, atFirstKey: {1: `{`}, atKey: {1: `{"":0,`}, inKey: {1: `{"`}, atColon: {1: `{""`},
	inString: {`["`, `{"":"`}, inInteger: {`[1`, `{"":1`}, inFraction: {`[1.0`, `{"":1.0`}, inExponent: {`[1e0`, `{"":1e0`},
	afterValue: {`[""`, `{"":""`},
}

// SyntheticPrefix returns a short text, such as [{"":, that brings a Scanner to the state of s. Our errors
// must equal those of encoding/json, so that package creates them. This prefix lets it do so after the
// real text has been dropped.
func (s *Scanner) SyntheticPrefix() (text []byte) {
	if s.depth == 0 && s.state == atValue {
		return nil
	}
	if s.depth == 0 {
		return append(text, syntheticPrefixes[s.state][0][1:]...)
	}
	for level := range s.depth - 1 {
		kinds, innerDepth := s.kinds, s.depth
		if level/64 < len(s.outerKinds) {
			kinds, innerDepth = s.outerKinds[level/64], level&^63+64
		}
		text = append(text, [...]string{`[`, `{"":`}[kinds>>(innerDepth-1-level)&1]...)
	}
	return append(text, syntheticPrefixes[s.state][s.kinds&1]...)
}

// Condense overwrites the end of the text that s has scanned with its [Scanner.SyntheticPrefix].
// It returns how many bytes before that the caller can now drop, which is 0 for a short text.
func (s *Scanner) Condense(scanned []byte) int {
	// A text this long repays the work, and is longer than any prefix, which has four bytes for each level.
	const minLen = 48 << 10
	if len(scanned) < minLen {
		return 0
	}
	prefix := s.SyntheticPrefix()
	dropped := len(scanned) - len(prefix)
	copy(scanned[dropped:], prefix)
	return dropped
}
