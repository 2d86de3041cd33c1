package kit

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// In Japanese and Chinese, these marks belong with the character before them, or the one after.
const (
	neverFirst = "、。，．・：；！？）］｝」』】〕〉》ーぁぃぅぇぉっゃゅょァィゥェォッャュョ々…,.:;!?)]}"
	neverLast  = "（［｛「『【〔〈《([{"
)

// MayBreak reports whether a line may end between two characters.
func MayBreak(before, after rune) bool {
	switch {
	case after == ' ':
		return false
	case before == ' ' || before == '\t':
		return true
	case unspaced(before) || unspaced(after):
		return !strings.ContainsRune(neverFirst, after) && !strings.ContainsRune(neverLast, before) &&
			before != '\u200d' && !Attached(after)
	}
	return false
}

// Attached reports whether r is drawn as part of the character before it.
func Attached(r rune) bool { return unicode.In(r, unicode.M, unicode.Cf) }

// unspaced reports whether r belongs to writing in which a line may end between any two characters.
func unspaced(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return false
	}
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}
