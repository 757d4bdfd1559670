package scan

// This file lets a caller drive a Scanner one token at a time, without giving it the text. The streams
// use such a Scanner to know what may come next around the values that they scan or decode separately.
// It never stands inside a token, and it leaves the limit on depth to the caller.

// Depth returns the number of open brackets.
func (s *Scanner) Depth() int { return s.depth }

// IsDone reports whether a top-level value has ended. The methods in this file let another follow it.
func (s *Scanner) IsDone() bool { return s.state == afterValue && s.depth == 0 }

// Separator returns the comma or colon that must come before the next key or value, or 0 if none must.
func (s *Scanner) Separator() byte {
	switch {
	case s.state == atColon:
		return ':'
	case s.state == afterValue && s.depth > 0:
		return ','
	}
	return 0
}

// WantsKey reports whether a key comes next, after any separator. Otherwise a value does.
func (s *Scanner) WantsKey() bool { return s.kinds&1 != 0 && s.state != atColon && s.state != atValue }

// Expects reports whether the next token may start with c. Where a value is due it accepts any byte
// that is not punctuation, because scanning that value will check it.
func (s *Scanner) Expects(c byte) bool {
	switch separator := s.Separator(); {
	case IsCloser(c):
		return c == s.closer() && (separator == ',' || s.state == atFirstElement || s.state == atFirstKey)
	case separator != 0:
		return c == separator
	case s.WantsKey():
		return c == '"'
	}
	return c != ',' && c != ':'
}

// PassSeparator moves past the comma or colon that is due.
func (s *Scanner) PassSeparator() {
	if s.WantsKey() {
		s.state = atKey
	} else {
		s.state = atValue
	}
}

// PassValue moves past a whole key or value, and past any separator before it.
func (s *Scanner) PassValue() {
	if s.WantsKey() {
		s.state = atColon
	} else {
		s.state = afterValue
	}
}

// PassBracket moves past the opening or closing bracket c, and past any separator before it.
func (s *Scanner) PassBracket(c byte) {
	if IsOpener(c) {
		s.state = s.push(c)
	} else {
		s.pop()
		s.state = afterValue
	}
}
