# shellcheck shell=sh
# Starts a new, empty Windows for the script that reads this file.

# The overrides keep Wine from offering to download .NET and a browser.
export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' WINEPREFIX="$HOME/windows"
rm -rf "$WINEPREFIX"
mkdir "$WINEPREFIX"
wineserver --persistent
wineboot --init >/dev/null 2>&1
