package command

// A readTool only reads the files that its operands name, given only the listed options.
type readTool struct {
	short, long string
	// files lists the options whose value is a file that it reads.
	files string
	// query is set if the first operand is a search pattern or the like. It lists the options that
	// take that operand's place.
	query string
	// here says that with no operand it reads the working folder, and hereWith which options
	// make it do so.
	here     bool
	hereWith string
	// risky says that it has other options that write or run something.
	risky bool
}

func readToolNamed(name string) (readTool, bool) {
	switch name {
	case "cat":
		return readTool{short: "AbeEnstTuv", long: "number show-all"}, true
	case "ls":
		return readTool{short: "1aAbBcCdfFgGhiklLmnopqQrRsStuUvxX@", long: "all color human-readable recursive reverse sort= time-style= group-directories-first", here: true}, true
	case "head", "tail":
		return readTool{short: "n:c:qvfF#", long: "lines= bytes= quiet"}, true
	case "wc":
		return readTool{short: "clmwL", long: "lines words bytes chars"}, true
	case "grep", "egrep", "fgrep":
		return readTool{
			short: "abcEFGhHiIlLnoPqrRsUvwxzZe:f:m:A:B:C:#", files: "f file", query: "e f regexp file", hereWith: "r R recursive",
			long: "color colour include= exclude= exclude-dir= regexp= file= recursive ignore-case line-number count null",
		}, true
	case "rg":
		return readTool{
			short: "acFHiIlLnNoPqsSuUvwx0e:f:g:m:t:T:A:B:C:", files: "f", query: "e f files", here: true, risky: true,
			long: "color= glob= type= files hidden count no-ignore no-heading line-number ignore-case files-with-matches",
		}, true
	case "jq":
		return readTool{short: "acejnrsCMRS", long: "raw-output compact-output slurp sort-keys tab", query: "-"}, true
	case "sort":
		return readTool{short: "bcdfghMnrRsuVzk:t:", long: "reverse unique numeric-sort key=", risky: true}, true
	case "uniq":
		return readTool{short: "cdDiuf:s:w:", long: "count", risky: true}, true
	case "cut":
		return readTool{short: "sb:c:d:f:", long: "delimiter= fields= complement"}, true
	case "diff", "cmp", "comm":
		return readTool{short: "123abBciNqrsuwyU:", long: "brief color recursive unified exclude="}, true
	case "du":
		return readTool{short: "abchkmsxd:", long: "max-depth= apparent-size exclude=", here: true}, true
	case "tree":
		return readTool{short: "adfhisCDFL:I:P:", long: "dirsfirst noreport du", here: true, risky: true}, true
	case "stat":
		return readTool{short: "Ltxc:f", long: "format= printf="}, true
	case "file":
		return readTool{short: "bhiIL", long: "brief mime mime-type mime-encoding", risky: true}, true
	case "md5sum", "sha1sum", "sha256sum", "shasum", "md5", "cksum":
		return readTool{short: "bqa:"}, true
	case "realpath", "readlink":
		return readTool{short: "efm"}, true
	case "nl", "tac", "rev", "paste", "column", "fold", "od", "hexdump", "strings":
		return readTool{short: "cCstxd:w:"}, true
	}
	return readTool{}, false
}

// reader records a tool that only reads, and reports whether name is one.
func (c *collector) reader(name string, args []word, s state) bool {
	tool, ok := readToolNamed(name)
	if !ok {
		return false
	}
	o := parseOptions(args, tool.short, tool.long)
	files := o.operands
	// The second operand of uniq is its output.
	uniqWrites := name == "uniq" && (len(files) > 1 || len(files) == 1 && !files[0].literal())
	if tool.risky && !o.understood() || uniqWrites {
		c.opaque(name)
		return true
	}
	if tool.query != "" && !o.has(tool.query) && len(files) > 0 && !files[0].has(wildcards) {
		files = files[1:]
	}
	if len(files) == 0 && (tool.here || o.has(tool.hereWith)) {
		files = []word{"."}
	}
	if !o.understood() {
		files = append(files, anyText)
	}
	c.touch(s, Read, append(files, o.values(tool.files)...)...)
	return true
}
