package markdown

import (
	"bufio"
	"bytes"
	stdhtml "html"
	"net/url"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer/html"
)

// maxAddress is the longest address that can be followed, and the most that is shown of any other. One
// definition can be used by thousands of links.
const maxAddress = 2048

// bareAddress takes in a host with no dot, as a preview has.
var bareAddress = regexp.MustCompile(`^https?://[-a-zA-Z0-9._]{1,256}(:\d+)?([/#?][-a-zA-Z0-9@:%_+.~#$!?&/=();,'^{}\[\]]*)?`)

// inliner flattens nested inline nodes into spans, joining neighbours that look the same.
type inliner struct {
	src   source
	spans []Span
	open  Span
	text  bytes.Buffer
}

func (src source) spans(parent ast.Node) []Span {
	in := inliner{src: src}
	in.children(parent, Span{})
	in.flush()
	return in.spans
}

func (in *inliner) add(text string, like Span) {
	if like != in.open {
		in.flush()
		in.open = like
	}
	in.text.WriteString(text)
}

func (in *inliner) flush() {
	if in.text.Len() > 0 {
		in.spans = append(in.spans, Span{Text: in.text.String(), Style: in.open.Style, Link: in.open.Link})
		in.text.Reset()
	}
}

func (in *inliner) children(parent ast.Node, like Span) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		in.node(n, like)
	}
}

func (in *inliner) node(node ast.Node, like Span) {
	switch n := node.(type) {
	case *ast.Text:
		if value := n.Segment.Value(in.src); like.Style&Mono != 0 {
			in.add(strings.ReplaceAll(strings.ReplaceAll(string(value), "\r\n", " "), "\n", " "), like)
		} else {
			in.add(unescape(value), like)
		}
		// As in any chat, a line ends where its writer ended it.
		if n.SoftLineBreak() || n.HardLineBreak() {
			in.add("\n", like)
		}
	case *ast.String:
		in.add(string(n.Value), like)
	case *ast.AutoLink:
		if n.AutoLinkType == ast.AutoLinkURL && webHost(string(n.URL(in.src))) != "" {
			like.Link = string(n.URL(in.src))
		}
		in.add(string(n.Label(in.src)), like)
	case *ast.Link:
		in.link(n, n.Destination, like)
		return
	case *ast.Image:
		in.link(n, n.Destination, like)
		return
	case *ast.CodeSpan:
		like.Style |= Mono
	case *gfm.Strikethrough:
		like.Style |= Struck
	case *ast.Emphasis:
		if n.Level == 1 {
			like.Style |= Italic
		} else {
			like.Style |= Bold
		}
	}
	in.children(node, like)
}

// link adds a label and, unless the label says so itself, where it leads: the host of a web address, the
// path of a file, or the whole of any other.
func (in *inliner) link(n ast.Node, destination []byte, like Span) {
	address := unescape(destination[:min(len(destination), maxAddress+1)])
	where := address
	if host := webHost(address); host != "" && len(destination) <= maxAddress {
		like.Link, where = address, host
	} else if path := FilePath(address); path != "" && len(destination) <= maxAddress {
		like.Link, where = address, path
	}
	if !n.HasChildren() {
		in.add(address, like)
		return
	}
	in.flush()
	first := len(in.spans)
	in.children(n, like)
	in.flush()
	if len(in.spans) == first+1 && (in.spans[first].Text == address || in.spans[first].Text == where) || where == "" {
		return
	}
	in.add(" ("+where+")", Span{Style: Aside})
}

// webHost returns the host of an address that may be opened, and nothing for any other.
func webHost(address string) string {
	if len(address) > maxAddress {
		return ""
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.User != nil {
		return ""
	}
	return u.Hostname()
}

// FilePath returns the path, with forward slashes, that an address names, and nothing if it is not of a file
// on this computer.
func FilePath(address string) string {
	address = drive.ReplaceAllString(strings.ReplaceAll(address, `\`, "/"), "file:///$0")
	u, err := url.Parse(address)
	if err != nil {
		// A name with a percent sign in it was not escaped at all.
		u, err = url.Parse(strings.ReplaceAll(address, "%", "%25"))
	}
	if err != nil || u.Scheme != "" && u.Scheme != "file" || u.Host != "" || strings.HasPrefix(u.Path, "//") {
		return ""
	}
	if path := strings.TrimPrefix(u.Path, "/"); drive.MatchString(path) {
		return path
	}
	return u.Path
}

var drive = regexp.MustCompile(`^[a-zA-Z]:/`)

// unescape resolves backslashes and entities. Only goldmark's HTML writer does both in one pass.
func unescape(text []byte) string {
	if !bytes.ContainsAny(text, `\&`) {
		return string(text)
	}
	var escaped strings.Builder
	w := bufio.NewWriterSize(&escaped, len(text))
	html.DefaultWriter.Write(w, text)
	_ = w.Flush() // A strings.Builder cannot fail.
	return stdhtml.UnescapeString(escaped.String())
}
