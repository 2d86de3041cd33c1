package python

import (
	"embed"
	"runtime"
	"strconv"
	"strings"
)

// Source says what to download, and from where.
type Source struct {
	// Micromamba is the address of that program. Sum is its SHA-256, or empty if that is published beside it.
	Micromamba, Sum string
	// Channel is the address of conda-forge.
	Channel string
	// Pins has a line for each package: its path in the channel, its SHA-256 and its size. With none,
	// micromamba resolves Wanted, and takes the checksums from the channel's index.
	Pins, Wanted string
}

//go:embed pins
var pins embed.FS

// Official returns the source for this computer. scripts/pin-python writes the pins.
func Official() Source {
	platform := map[string]string{
		"linux/amd64": "linux-64", "linux/arm64": "linux-aarch64", "darwin/amd64": "osx-64", "darwin/arm64": "osx-arm64", "windows/amd64": "win-64",
	}[runtime.GOOS+"/"+runtime.GOARCH]
	pinned, _ := pins.ReadFile("pins/" + platform + ".txt") // Not every platform has them.
	wanted, _ := pins.ReadFile("pins/wanted.txt")
	return Source{
		Micromamba: "https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-" + platform,
		Sum: map[string]string{
			"linux-64":      "366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3",
			"linux-aarch64": "9f93b974adcb4d166996af969b6cd371287d1a3e52733704727884d9b74cb7a7",
			"win-64":        "a6d804394b2418991c4e29562853eaace2f2ce9d9da661a98e74e02e8dbb44b0",
		}[platform],
		Channel: "https://conda.anaconda.org/conda-forge", Pins: string(pinned), Wanted: string(wanted),
	}
}

// Rough sizes in bytes, from Linux.
const (
	micromambaSize = 18_000_000
	packagesSize   = 155_000_000
	// DiskSize is what it takes up once it is installed.
	DiskSize = 650_000_000
)

// Size returns roughly how many bytes there are to download.
func (s Source) Size() int64 {
	if s.Pins == "" {
		return micromambaSize + packagesSize
	}
	total := int64(micromambaSize)
	for line := range strings.Lines(s.Pins) {
		size, _ := strconv.ParseInt(strings.Fields(line)[2], 10, 64) // The pins are part of the program.
		total += size
	}
	return total
}

// specification returns the file that tells micromamba what to install.
func (s Source) specification() string {
	if s.Pins == "" {
		return s.Wanted
	}
	var text strings.Builder
	text.WriteString("@EXPLICIT\n")
	for line := range strings.Lines(s.Pins) {
		fields := strings.Fields(line)
		text.WriteString(s.Channel + "/" + fields[0] + "#sha256:" + fields[1] + "\n")
	}
	return text.String()
}
