package document

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/xml"
	"io"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/zeebo/blake3"
	"golang.org/x/net/html/charset"
)

// office is the archive of a Word, Excel or PowerPoint file.
type office struct {
	parts map[string]*zip.File
	// err is the first failure to read a part. One that is missing reads as empty.
	err error
}

func openOffice(data []byte) (*office, error) {
	// A file with a password is wrapped in Office's older format.
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		if bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00")) {
			return nil, ErrLocked
		}
		return nil, errUnknown
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	o, left := &office{parts: map[string]*zip.File{}}, uint64(maxUnpacked)
	for _, part := range archive.File {
		// The zip reader holds each part to its stated size.
		if part.UncompressedSize64 > left {
			return nil, ErrTooLarge
		}
		left, o.parts[partKey(part.Name)] = left-part.UncompressedSize64, part
	}
	return o, nil
}

func partKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

// read hands a part to use, if it is there.
func (o *office) read(name string, use func(io.Reader) error) {
	if part := o.parts[partKey(name)]; part != nil {
		content, err := part.Open()
		if err == nil {
			err = cmp.Or(use(content), content.Close())
		}
		o.err = cmp.Or(o.err, err)
	}
}

func (o *office) bytes(name string) (data []byte) {
	o.read(name, func(r io.Reader) (err error) {
		data, err = io.ReadAll(r)
		return err
	})
	return data
}

func hashOf(data []byte) string {
	sum := blake3.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

func (o *office) xml(name string) *node {
	root := &node{}
	o.read(name, func(r io.Reader) error {
		decoder := xml.NewDecoder(r)
		decoder.CharsetReader = charset.NewReaderLabel
		return decoder.Decode(root)
	})
	return root
}

// main returns the name and the root of the part that the file is about, which has to be of one kind.
func (o *office) main(kind string) (string, *node) {
	name := o.relations("").ofType("officeDocument")
	root := o.xml(name)
	if root.XMLName.Local != kind {
		o.err = cmp.Or(o.err, error(ErrDamaged))
	}
	return name, root
}

// relation leads from one part to another, or to an address outside.
type relation struct{ id, kind, target string }

type relations []relation

func (o *office) relations(name string) (all relations) {
	dir, base := path.Split(name)
	for _, n := range o.xml(dir + "_rels/" + base + ".rels").Children {
		target := n.attr("Target")
		if plain, err := url.PathUnescape(target); n.attr("TargetMode") != "External" && err == nil {
			if target = strings.TrimPrefix(plain, "/"); target == plain {
				target = path.Join(dir, plain)
			}
		}
		all = append(all, relation{n.attr("Id"), path.Base(n.attr("Type")), target})
	}
	return all
}

func (r relations) targets() map[string]string {
	targets := make(map[string]string, len(r))
	for _, each := range r {
		targets[each.id] = each.target
	}
	return targets
}

func (r relations) ofType(kind string) string {
	for _, each := range r {
		if each.kind == kind {
			return each.target
		}
	}
	return ""
}

// unread lists the parts that nothing here looks into, so that a comparison can tell if one has gone.
func (r relations) unread(sheet string) (parts []Part) {
	for _, each := range r {
		switch each.kind {
		case "vbaProject":
			parts = append(parts, Part{Kind: PartMacros})
		case "pivotTable":
			parts = append(parts, Part{Kind: PartPivot, Sheet: sheet})
		case "oleObject", "package", "diagramData", "control", "ctrlProp", "slicer", "timeline", "chartEx", "video", "audio":
			parts = append(parts, Part{Kind: PartObject, Sheet: sheet, Identity: each.kind})
		}
	}
	return parts
}

// chart returns the title of a chart, and what it is made of.
func (o *office) chart(name string) (title, detail string) {
	chart := o.xml(name).child("chart")
	for _, plot := range chart.child("plotArea").Children {
		if strings.HasSuffix(plot.XMLName.Local, "Chart") {
			detail += plot.XMLName.Local + strconv.Itoa(len(plot.children("ser")))
		}
	}
	return chart.child("title").text("t"), detail
}
