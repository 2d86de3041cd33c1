package command

import (
	"net/url"
	"path"
	"slices"
	"strings"
)

// address reads a web address, with or without its scheme. It gives nil unless the host is certain.
func address(a word) *url.URL {
	text := string(a)
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	// A mark in the host makes it invalid; one after the host does no harm.
	scheme, rest, _ := strings.Cut(text, "://")
	end := strings.IndexAny(rest+"/", "/?#")
	u, err := url.Parse(scheme + "://" + rest[:end] + word(rest[end:]).String())
	if err != nil || a.has(anyWords) || u.Hostname() == "" || word(rest[:end]).has(`{}\`) {
		return nil
	}
	return u
}

// reach records a connection to each address. With none, the host is unknown.
func (c *collector) reach(addresses ...word) {
	e := Effect{Kind: Network, Unknown: len(addresses) == 0}
	for _, a := range addresses {
		if u := address(a); u != nil {
			e.Names = append(e.Names, strings.ToLower(u.Hostname()))
		} else {
			e.Unknown = true
		}
	}
	e.Names = unique(e.Names)
	c.add(e)
}

// fetch records the connections of a download tool, and the tool itself unless it was understood.
func (c *collector) fetch(name string, o *options, addresses []word) {
	notWeb := func(a word) bool {
		u := address(a)
		return u == nil || !among(u.Scheme, "http https") || hasAnyPrefix(strings.ToLower(string(a)), "file:")
	}
	if !o.understood() || slices.ContainsFunc(addresses, notWeb) {
		c.opaque(name)
		// An operand may be the value of an option that is not listed.
		addresses = slices.DeleteFunc(slices.Clone(addresses), func(a word) bool { return !strings.Contains(string(a), "://") })
		addresses = append(addresses, anyText)
	}
	c.reach(addresses...)
}

// remoteName gives the file name that an address ends in.
func remoteName(a word) word {
	u := address(a)
	if u == nil || !a.literal() || a.has("%{[?") || u.Path == "" || strings.HasSuffix(u.Path, "/") {
		return anyText
	}
	return word(path.Base(u.Path))
}

func (c *collector) curl(args []word, s state) {
	const sends = "d F T H data data-binary data-urlencode json form header upload-file"
	o := parseOptions(args, "fgGiIkLOsSv46o:X:H:d:F:T:A:u:m:w:",
		"fail silent show-error location head include insecure verbose compressed create-dirs remote-name progress-bar url= "+
			"output= request= header= data= data-raw= data-binary= data-urlencode= json= form= upload-file= user-agent= "+
			"user= max-time= connect-timeout= retry= write-out=")
	for _, format := range o.values("w write-out") {
		o.strange = o.strange || format.has("@"+anyText) || strings.Contains(string(format), "%output")
	}
	addresses := append(o.operands, o.values("url")...)
	c.fetch("curl", &o, addresses)
	for _, g := range o.given {
		file := g.value
		switch {
		case among(g.name, "o output") && file != "-":
			if file.has("#") {
				file = anyText
			}
			c.touch(s, Write, file)
		case among(g.name, "T upload-file") && !file.has("{["):
			c.touch(s, Read, file)
		case among(g.name, "d data data-binary json H header") && !file.unknown():
			if strings.HasPrefix(string(file), "@") {
				c.touch(s, Read, file[1:])
			}
		case among(g.name, sends) && file.has("@<{["+anyText):
			c.touch(s, Read, anyText)
		}
	}
	if o.has("O remote-name") {
		for _, a := range addresses {
			c.touch(s, Write, remoteName(a))
		}
	}
}

func (c *collector) wget(args []word, s state) {
	o := parseOptions(args, "cqvO:P:T:t:U:", "quiet continue show-progress spider output-document= directory-prefix= timeout= tries= user-agent= header=")
	c.fetch("wget", &o, o.operands)
	switch {
	case o.has("O output-document"):
		c.touch(s, Write, slices.DeleteFunc(o.values("O output-document"), func(a word) bool { return a == "-" })...)
	case o.has("P directory-prefix"):
		c.touch(s, Write, o.values("P directory-prefix")...)
	case !o.has("spider"):
		for _, a := range o.operands {
			// It adds a number to a name that is taken.
			c.touch(s, Write, remoteName(a)+anyRun)
		}
	}
}
