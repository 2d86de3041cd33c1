package command

import (
	"slices"
	"testing"
)

var powerShell = []story{
	{`Write-Host 'it''s done'`, ``},
	{`Get-ChildItem -Recurse | Sort-Object Length | Select-Object -First 5`, `read .`},
	{`Get-Content .\a.txt | Select-String flour 2>$null`, `read a.txt`},
	{`Remove-Item -Recurse -Force "Old Photos" -Confirm:$false`, `delete Old Photos`},
	{`del a.txt, ~\b.txt`, `delete a.txt C:/h/b.txt`},
	{`rm '*.tmp' -Recurse`, `delete* **/*.tmp`},
	{`Remove-Item -LiteralPath 'a[1].txt'`, `delete a[1].txt`},
	{`Remove-Item 'a[1].txt'`, `delete?`},
	{`gci *.tmp | Remove-Item`, `read* *.tmp; delete?`},
	{`Import-Csv plan.csv | Move-Item a.txt`, `read plan.csv; move? a.txt .`},
	{`Remove-Item HKCU:\Software\x`, `delete?`},
	{`Remove-Item \c\h\w\x`, `delete?`},
	{`Move-Item -Destination D:\out a.txt`, `move a.txt D:/out`},
	{`Rename-Item in\a.txt b.txt`, `move in/a.txt in/b.txt`},
	{`Copy-Item in\a.txt`, `read in/a.txt; write a.txt`},
	{`New-Item -ItemType Directory -Path site -Name css | Out-Null`, `write site/css`},
	{`New-Item -ItemType SymbolicLink x -Value C:\`, `program! New-Item`},
	{"cd site\r\nSet-Content a.txt 'x'", `write site/a.txt a.txt`},
	{`cd site && echo hi > a.txt`, `write site/a.txt`},
	{`echo hi | Out-File -FilePath a.txt`, `write a.txt`},
	{`iwr https://example.com/a -OutFile a.zip`, `network example.com; write a.zip`},
	{`irm https://example.com/a | iex`, `network example.com; program! iex`},
	{`winget install -e ImageMagick.Q16`, `install ImageMagick.Q16`},
	{`python.exe resize.py`, `program python.exe @resize.py`},
	{`.\build.ps1`, `program build.ps1 @build.ps1`},
	{`git reset --hard`, `discard-history .; program git`},
	{`cmd /c del x`, `program! cmd`},
	{`Remove-Item -Rec x`, `program! Remove-Item`},
	{`Remove-Item $x`, `program!`},
	{`echo "$(rm x)"`, `program!`},
	{`echo (rm x)`, `program!`},
	{`gci | ForEach-Object { rm $_ }`, `program!`},
	{`& 'rm' x`, `program!`},
	{"echo 'a\u2019; rm x; \u2018b'", `program!`},
	{`[IO.File]::Delete('x')`, `program!`},
	{`ls |`, `program!`},
}

func TestPowerShell(t *testing.T) { expect(t, PowerShell, windows, powerShell) }

func TestAFolderOnAShareIsLikeALocalOne(t *testing.T) {
	at := Place{Dir: "//office/books/2030", Home: "C:/Users/me"}
	for command, want := range map[string][]string{
		`Move-Item a.txt old\b.txt`:                   {"//office/books/2030/a.txt", "//office/books/2030/old/b.txt"},
		`Rename-Item \\OFFICE\Books\2030\a.txt b.txt`: {"//office/books/2030/a.txt", "//office/books/2030/b.txt"},
		`Remove-Item ..\..\..\a.txt`:                  {"//office/books/a.txt"},
		`Remove-Item \\office\wages\a.txt`:            nil,
	} {
		if got := effectsOf(command, PowerShell, at)[0]; !slices.Equal(got.Paths, want) || got.Unknown != (want == nil) {
			t.Errorf("%s: got %+v, want %q", command, got, want)
		}
	}
}
