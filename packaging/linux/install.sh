#!/bin/sh
# Installs Tickmark for you alone, or for everyone when root runs it.
#
#     ./install.sh [--uninstall] [PREFIX]
#
# Uninstalling keeps your history.
set -eu

uninstall=false
if [ "${1:-}" = --uninstall ]; then
	uninstall=true
	shift
fi
usual=$HOME/.local
[ "$(id -u)" -ne 0 ] || usual=/usr/local
case ${1:-} in
-*)
	echo "usage: install.sh [--uninstall] [PREFIX]" >&2
	exit 2
	;;
esac
prefix=$(realpath -ms "${1:-$usual}")
program=$prefix/bin/tickmark
entry=share/applications/@ID@.desktop

if $uninstall; then
	[ -e "$program" ] || [ -e "$prefix/$entry" ] || {
		echo "Tickmark is not installed in $prefix."
		exit
	}
	rm -f "$program" "$prefix/$entry" "$prefix/share/metainfo/@ID@.metainfo.xml" "$prefix"/share/icons/hicolor/*/apps/@ID@.png
	rm -rf "$prefix/share/doc/tickmark"
	echo "Removed Tickmark from $prefix. Your history is kept."
	exit
fi

cd "$(dirname "$0")"
install -D -m 755 bin/tickmark "$program"
find share -type f | while read -r file; do
	install -D -m 644 "$file" "$prefix/$file"
done

# A desktop's PATH may lack the prefix, so the entry names the program in full.
# The desktop entry format unescapes the path twice, and reads % as a field code.
quoted=$(printf '%s' "$program" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
COMMAND="Exec=\"$quoted\" %f" awk '/^Exec=/ { $0 = ENVIRON["COMMAND"] } 1' "$entry" >"$prefix/$entry"

# An icon cache that is older than its folder is passed over.
touch "$prefix/share/icons/hicolor"
echo "Installed $program. Tickmark is in your applications menu."
