package measure

import "math"

// A Ratio is an estimate of one speed over another.
type Ratio struct {
	Value float64
	// Margin is two standard errors of the logarithm of Value, so 0.02 stands for about 2% either way.
	// It is NaN if there was only one round.
	Margin float64
}

// Speedup returns how many times as fast the turns after were as those before, which were taken in the same rounds.
func Speedup(before, after []Cost) Ratio {
	values := make([]float64, len(before))
	for round := range values {
		values[round] = before[round].Seconds / after[round].Seconds
	}
	return geometricMean(values)
}

// MeanRatio returns the geometric mean of independent ratios. Its margin follows from theirs, or from
// their scatter if that is wider, since a process can be lucky or unlucky for all of its rounds.
func MeanRatio(ratios []Ratio) Ratio {
	var values []float64
	var squares float64
	for _, r := range ratios {
		values = append(values, r.Value)
		squares += r.Margin * r.Margin
	}
	mean := geometricMean(values)
	scatter := mean.Margin
	mean.Margin = math.Sqrt(squares) / float64(len(ratios))
	if scatter > mean.Margin {
		mean.Margin = scatter
	}
	return mean
}

func geometricMean(values []float64) Ratio {
	n := float64(len(values))
	var mean, squares float64
	for _, v := range values {
		mean += math.Log(v) / n
	}
	for _, v := range values {
		deviation := math.Log(v) - mean
		squares += deviation * deviation
	}
	return Ratio{Value: math.Exp(mean), Margin: 2 * math.Sqrt(squares/(n-1)/n)}
}
