package measure

import (
	"math"
	"testing"
)

func TestRatios(t *testing.T) {
	turns := func(seconds ...float64) (costs []Cost) {
		for _, s := range seconds {
			costs = append(costs, Cost{Seconds: s})
		}
		return costs
	}
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 || math.IsNaN(a) && math.IsNaN(b) }
	failed := Ratio{math.NaN(), math.NaN()}
	for name, test := range map[string]struct{ got, want Ratio }{
		"drift cancels":       {Speedup(turns(2, 20, 6), turns(1, 10, 3)), Ratio{2, 0}},
		"rounds disagree":     {Speedup(turns(1, 1), turns(1, 4)), Ratio{0.5, math.Log(4)}},
		"one round":           {Speedup(turns(3), turns(1)), Ratio{3, math.NaN()}},
		"mean of one":         {MeanRatio([]Ratio{{2, 0.1}}), Ratio{2, 0.1}},
		"mean of noisy rows":  {MeanRatio([]Ratio{{2, 0.3}, {2, 0.4}}), Ratio{2, 0.25}},
		"mean of unlike rows": {MeanRatio([]Ratio{{1, 0.01}, {4, 0.01}}), Ratio{2, math.Log(4)}},
		"mean with a failure": {MeanRatio([]Ratio{{2, 0.1}, failed}), failed},
	} {
		if !near(test.got.Value, test.want.Value) || !near(test.got.Margin, test.want.Margin) {
			t.Errorf("%s: got %v, want %v", name, test.got, test.want)
		}
	}
}
