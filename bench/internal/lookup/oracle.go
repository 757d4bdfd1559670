package lookup

import (
	"encoding/json"
	"strconv"
	"strings"
)

// byDecoding is the finder that the others are checked against.
func byDecoding(path string) finder {
	return func(data []byte, _ string) (int, error) { return lengthAt(data, strings.Split(path, ".")) }
}

func lengthAt(text json.RawMessage, steps []string) (int, error) {
	if len(steps) == 0 {
		return len(text), nil
	}
	var elements []json.RawMessage
	if json.Unmarshal(text, &elements) != nil {
		var members map[string]json.RawMessage
		if err := json.Unmarshal(text, &members); err != nil {
			return 0, err
		}
		return lengthAt(members[steps[0]], steps[1:])
	}
	if index, err := strconv.Atoi(steps[0]); err == nil {
		return lengthAt(elements[index], steps[1:])
	}
	total := 1
	for _, element := range elements {
		length, err := lengthAt(element, steps[1:])
		if total += length + 1; err != nil {
			return 0, err
		}
	}
	return total, nil
}
