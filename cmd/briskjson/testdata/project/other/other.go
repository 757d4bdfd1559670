package other

type Plain struct{ FarID int }

type hidden struct{ Deep int }

type Private struct {
	hidden
	Inner hidden
}
