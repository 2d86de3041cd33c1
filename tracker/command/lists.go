package command

import (
	"slices"
	"strings"
)

// unique drops repeats from list and keeps its order.
func unique[T comparable](list []T) []T {
	seen := make(map[T]bool, len(list))
	return slices.DeleteFunc(list, func(item T) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}

// among reports whether name is one of the space-separated names in list.
func among(name, list string) bool {
	if !strings.Contains(list, name) {
		return false // This is far quicker, and the usual answer.
	}
	for item := range strings.FieldsSeq(list) {
		if item == name {
			return true
		}
	}
	return false
}

// hasAnyPrefix reports whether s starts with one of the space-separated prefixes in list.
func hasAnyPrefix(s, list string) bool {
	for prefix := range strings.FieldsSeq(list) {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}
