// Tickmark runs Claude Code in a folder and shows its plan as a live checklist.
package main

import (
	"embed"
	"os"

	"tickmark/app"
	_ "tickmark/app/hush" // It acts as it is initialised.
)

// A built program cannot count on finding these beside it.
var (
	//go:embed FyneApp.toml
	metadata string
	//go:embed Icon.png
	icon []byte
	//go:embed docs/guide.md docs/approvals.md docs/going-back.md docs/repeating.md docs/install.md
	docs embed.FS
)

func main() {
	os.Exit(app.Main(os.Args[1:], metadata, icon, docs))
}
