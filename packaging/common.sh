# shellcheck shell=sh disable=SC2034 # The scripts that read this file use its variables.
# What the packaging scripts share. They run from the top of the checkout.

umask 022

detail() { sed -n "s/^ *$1 *= *\"\{0,1\}\([^\"]*\)\"\{0,1\}.*/\1/p" FyneApp.toml | tr -d '\r'; }
id=$(detail ID)
version=$(detail Version)
build=$(detail Build)

fail() {
	echo "$*" >&2
	exit 1
}

# make_work makes $work, a scratch folder that goes when the script ends. Its
# path is relative, so it holds no space and every tool on Windows reads it.
make_work() {
	mkdir -p dist
	work=$(mktemp -d dist/.work.XXXXXX)
	trap 'rm -rf "$work"' EXIT
	trap 'exit 130' INT TERM
}

# compile OUTPUT [LINKER-FLAGS] differs from `make build` only in how it links,
# so it compiles nothing again.
compile() {
	CGO_ENABLED=1 go build -tags no_animations,nodynamic -ldflags "-s -w ${2:-}" -o "$1" .
}

# fill TEMPLATE [SED-ARGUMENT...] prints a template with the app's details in it.
fill() {
	template=$1
	shift
	sed -e "s/@ID@/$id/g" -e "s/@VERSION@/$version/g" -e "s/@BUILD@/$build/g" "$@" "$template"
}

# add_licences SYSTEM FOLDER
add_licences() {
	cp LICENSE "$2/LICENSE.txt"
	go run ./scripts/notices "$1" >"$2/THIRD-PARTY-NOTICES.txt"
}

# deliver FILE [ARCHITECTURES] moves a package to dist, if it is small enough.
deliver() {
	size=$(($(wc -c <"$1")))
	limit=$((30000000 * ${2:-1}))
	[ "$size" -lt "$limit" ] || fail "${1##*/} has $size bytes, and the limit is $limit."
	mv "$1" dist/
	echo "dist/${1##*/}: $((size / 1000000)).$((size / 100000 % 10)) MB"
}
