package document

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// webNames holds the encodings that the detector and the decoders call by different names. Where it names none,
// the one that keeps every byte apart is taken, so that no change is missed.
var webNames = map[string]string{"": "windows-1252", "UTF-8-SIG": "UTF-8", "CP932": "Shift_JIS", "CP949": "EUC-KR"}

// decode returns a text in the encoding that it was saved in, with plain line ends.
func decode(data []byte) (string, error) {
	detected := chardet.Detect(sample(data)).Charset
	saved, err := htmlindex.Get(cmp.Or(webNames[detected], detected))
	if err != nil {
		return "", errUnknown
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(saved.NewDecoder()), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", errUnknown
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n"), nil
}

// sample gives the detector the words that are not ASCII, several times over. It is slow over the rest, and unsure of few.
func sample(data []byte) (words []byte) {
	for word := range bytes.FieldsFuncSeq(data, func(r rune) bool { return r <= ' ' }) {
		if slices.ContainsFunc(word, func(b byte) bool { return b >= utf8.RuneSelf }) {
			if words = append(append(words, word...), ' '); len(words) > 8<<10 {
				return words
			}
		}
	}
	return bytes.Repeat(words, 8)
}

func readText(d *Document, file File) error {
	text, err := decode(file.Data)
	if strings.Count(text, "\n") > maxLines {
		return ErrTooLarge
	}
	if text != "" {
		d.Lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	return err
}
