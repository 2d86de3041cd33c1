package compare

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
)

// maxNesting is far deeper than the XML of any real document.
const maxNesting = 500

// parts lists the files inside a Word or Excel file. The zip reader holds each to its stated size.
func parts(data []byte) ([]*zip.File, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	var left uint64 = MaxUnpacked
	for _, part := range archive.File {
		if part.UncompressedSize64 > left {
			return nil, errTooLarge
		}
		left -= part.UncompressedSize64
	}
	return archive.File, nil
}

// walkXML passes each token of a part to visit, and fails if the part is cut short.
func walkXML(part *zip.File, visit func(xml.Token) error) error {
	file, err := part.Open()
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	decoder := xml.NewDecoder(file)
	for depth := 0; depth >= 0 && depth <= maxNesting; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && depth == 0 {
			return nil
		}
		if err != nil {
			return err
		}
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
		if err := visit(token); err != nil {
			return err
		}
	}
	return errDamaged
}
