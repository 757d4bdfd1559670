package decode

// findMember returns the offset of the value of the first or the last member with the key, or 0. The object's
// brace is at exactly i. It may fail, but does not check what it passes.
func (d *Decoder) findMember(i int, key string, wantsLast bool) (at int) {
	w := &d.walker
	w.Text = d.text.Bytes.Slice(0, d.text.Len)
	i, found := w.Find(i+1, key)
	for found {
		if at = i; !wantsLast {
			break
		}
		if i, found = w.End(at), false; i != 0 {
			i, found = w.Find(i, key)
		}
	}
	if w.Text = nil; i == 0 {
		d.fail()
		return 0
	}
	return at
}
