package desktop

import (
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"tickmark/tracker/paths"
)

// ErrNotWebLink means that a link is not an http or https address.
var ErrNotWebLink = errors.New("only http and https links are opened")

// openable lists the kinds of file that are shown, not run, when opened. The
// Office formats that exist to carry macros are left out.
var openable = strings.Fields(`
	.txt .md .markdown .log .csv .tsv .json .css .pdf .rtf .epub .ics .vcf
	.doc .docx .xls .xlsx .ppt .pptx .odt .ods .odp .odg .pages .numbers
	.png .jpg .jpeg .gif .webp .avif .heic .bmp .tif .tiff .svg
	.mp3 .m4a .wav .flac .ogg .mp4 .mov .webm
	.html .htm`)

// programMarks begin files that some systems run whatever their name: scripts,
// Linux programs and launchers, and Finder aliases.
var programMarks = []string{"#!", "\x7fELF", "[Desktop Entry]", "book\x00\x00\x00\x00mark"}

// OpenURL shows an http or https address in the browser.
func OpenURL(link string) error {
	address, err := url.Parse(strings.TrimSpace(link))
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
		return ErrNotWebLink
	}
	// A query is kept as typed, and Windows puts the link on the browser's command line.
	return open(strings.NewReplacer(" ", "%20", `"`, "%22").Replace(address.String()))
}

// CanOpen reports whether a file of this name is a document, picture, recording
// or web page, which OpenFile opens.
func CanOpen(name string) bool {
	return slices.Contains(openable, strings.ToLower(filepath.Ext(name)))
}

// OpenFile opens a file in its usual program if CanOpen allows it. Anything
// else, or a program or link in the guise of a document, is only revealed.
func OpenFile(path string) error {
	target, info, err := resolve(path)
	if err != nil {
		return err
	}
	if !CanOpen(path) || !CanOpen(target) || !info.Mode().IsRegular() || mayBeProgram(target) {
		return Reveal(path)
	}
	if open(target) != nil {
		return Reveal(path) // No program may be set for this kind of file.
	}
	return nil
}

// OpenFolder shows what a folder holds. A folder that opening would launch or
// install, such as a macOS app, is only revealed, and so is a file.
func OpenFolder(path string) error {
	target, info, err := resolve(path)
	if err != nil {
		return err
	}
	// On macOS any extension may mark a bundle.
	extension := filepath.Ext(target)
	if !info.IsDir() || strings.EqualFold(extension, ".app") || runtime.GOOS == "darwin" && extension != "" {
		return Reveal(path)
	}
	return openFolder(target)
}

// Reveal shows a file or folder in the file manager without opening it.
func Reveal(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if _, err := os.Lstat(path); err != nil {
		return err
	}
	return reveal(path)
}

// resolve follows links. Its path is absolute, so no program takes it for an option.
func resolve(path string) (target string, info os.FileInfo, err error) {
	if target, err = filepath.Abs(path); err != nil {
		return "", nil, err
	}
	target = paths.Real(target)
	info, err = os.Stat(target)
	return target, info, err
}

func mayBeProgram(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, 32))
	return err != nil || slices.ContainsFunc(programMarks, func(mark string) bool { return strings.HasPrefix(string(head), mark) })
}
