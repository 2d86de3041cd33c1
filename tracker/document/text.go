package document

import (
	"bytes"
	"cmp"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// webNames holds the encodings that the detector and the decoders call by different names. Where it names none,
// the one that keeps every byte apart is taken, so that no change is missed.
var webNames = map[string]string{"": "windows-1252", "UTF-8-SIG": "UTF-8", "CP932": "Shift_JIS", "CP949": "EUC-KR"}

// decode returns a text in the encoding that it was saved in, with plain line ends.
func decode(data []byte) (string, error) {
	name := "UTF-8"
	if !utf8.Valid(data) {
		name = chardet.Detect(sample(data)).Charset
	}
	saved, err := htmlindex.Get(cmp.Or(webNames[name], name))
	if err != nil {
		return "", errUnknown
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(saved.NewDecoder()), data); err != nil {
		return "", errUnknown
	}
	// An export may pad its fields with NULs.
	text := strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n"), "\x00", "␀")
	if !strings.HasPrefix(http.DetectContentType([]byte(" "+text[:min(len(text), 512)])), "text/") {
		return "", errUnknown
	}
	return norm.NFC.String(text), nil
}

// sample gives the detector the words that are not UTF-8, several times over. It is slow over the rest, unsure
// of few, and takes an emoji for another encoding.
func sample(data []byte) (words []byte) {
	for word := range bytes.FieldsFuncSeq(data, func(r rune) bool { return r <= ' ' }) {
		if !utf8.Valid(word) {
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
