package scan

import (
	"bytes"
	"testing"
)

func TestABlankerHoldsBackLittle(t *testing.T) {
	for next, want := range map[string]string{"2]": "[1,2]", "]": "[1]"} {
		b := Blanker{Leniency: Comments | TrailingCommas}
		out, settled := b.Append(nil, []byte("[1,")), []byte{}
		for range 3 {
			out = b.Append(out, bytes.Repeat([]byte("/* a */\n"), maxHeld/16))
			n := b.Settled(out)
			if settled, out = append(settled, out[:n]...), out[n:]; len(out) > maxHeld {
				t.Fatalf("%d bytes are held back", len(out))
			}
			b.Drop(n)
		}
		all := append(settled, b.Append(out, []byte(next))...)
		if got := bytes.Join(bytes.Fields(all), nil); string(got) != want || len(all) != len("[1,")+3*maxHeld/2+len(next) {
			t.Errorf("got %s in %d bytes, want %s", got, len(all), want)
		}
	}
}
