# shellcheck shell=sh
# Does what a person does: installs Tickmark, opens it from the Start menu, watches
# the sample, gives it a real job, and uninstalls it.
set -eu
. /src/packaging/windows/wine/start.sh

setup=/src/dist/Tickmark-$VERSION-windows-amd64-setup.exe
profile=$WINEPREFIX/drive_c/users/$USER
programs=$profile/AppData/Local/Programs/Tickmark
shortcut="$profile/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Tickmark.lnk"
data=$profile/AppData/Local/tickmark
local_data="C:\\users\\$USER\\AppData\\Local"
program="$local_data\\Programs\\Tickmark\\tickmark.exe"

screenshot() { import -window root "/out/$1.png"; }

# expect WHAT COMMAND... tries the command until it succeeds, for two minutes.
expect() {
	what=$1
	shift
	deadline=$(($(date +%s) + 120))
	until "$@" >/out/installer.log 2>&1; do
		if [ "$(date +%s)" -gt $deadline ]; then
			screenshot failure
			cat /out/installer.log
			echo "FAIL: $what; see dist/test/failure.png"
			exit 1
		fi
		sleep 0.5
	done
	echo "ok: $what"
}

not() { ! "$@"; }

# click WORD presses the lowest place on the screen where that word can be read.
click() {
	place=$(import -window root -resize 200% -colorspace Gray png:- | OMP_THREAD_LIMIT=1 tesseract - - --psm 11 tsv |
		awk -F '\t' -v word="$1" '$12 == word { place = int($7 / 2 + $9 / 4) " " int($8 / 2 + $10 / 4) } END { print place }')
	# shellcheck disable=SC2086 # The place is two numbers.
	[ -n "$place" ] && xdotool mousemove $place sleep 0.3 click 1
}

titled() { xdotool search --onlyvisible --name "$1"; }

# A notice can move the button between the look and the click, so this is tried until it works.
start_sample() { titled '.Tickmark$' || { click sample && sleep 3 && titled '.Tickmark$'; }; }

listed() { wine reg query "HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\$ID"; }

# `script` supplies a terminal, which Wine turns into a console.
prints() {
	text=$1
	shift
	printf '@start /wait %s %s\r\n' "$program" "$*" >"$HOME/command.bat"
	script -qec 'wine cmd /c command.bat' /dev/null | sed 's/\x1b\[[0-9]*C/ /g' | grep -a "$text"
}

expect "the installer runs" wine "$setup" /S
expect "the Start menu has Tickmark" test -f "$shortcut"
expect "Windows lists it among the installed apps" listed
expect "--version prints in a console" prints "Tickmark $VERSION" --version
expect "restore prints in a console" prints "no such job" restore last

wine start /unix "$shortcut" >/out/window.log 2>&1
expect "the window opens" titled 'Tickmark$'
expect "the sample starts" start_sample
expect "the sample plays to its end" titled '\b([0-9]+) of \1\b.*Tickmark$'
screenshot sample
expect "the installer leaves a running Tickmark alone" not wine "$setup" /S
wine taskkill /im tickmark.exe >/dev/null
expect "the window closes" not titled 'Tickmark$'
expect "the installer runs over an installed Tickmark" wine "$setup" /S

xdotool search --sync --onlyvisible --class conhost >"$HOME/consoles" &
watcher=$!
wine /out/smoke.exe -data "$local_data" "$program" </dev/null
kill $watcher || true
expect "no console window opened during the job" test ! -s "$HOME/consoles"
expect "report prints in a console" prints "Create about.html" report last

history=$(cd "$data" && find . -type f -exec cksum {} +)
expect "the uninstaller runs" wine "$programs/uninstall.exe" /S
expect "the program is gone" test ! -e "$programs" -a ! -e "$shortcut"
expect "Windows no longer lists it" not listed
expect "the history is kept" test "$history" = "$(cd "$data" && find . -type f -exec cksum {} +)"

unzip -qo "${setup%-setup.exe}.zip" -d "$WINEPREFIX/drive_c"
program='C:\Tickmark\tickmark.exe'
expect "the portable copy runs, and finds that history" prints "Create about.html" report last
