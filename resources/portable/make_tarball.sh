#!/usr/bin/env bash
# make_tarball.sh BUILD: packs the program with its libraries, Qt's plug-ins and its fonts, to run without installing.
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
build=$(realpath "$1")
name=coppice-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")-linux-$(uname -m)
work=$(mktemp -d "$build/tarball.XXXXXX")
trap 'rm -rf "$work"' EXIT
top=$work/$name
qt_plugins=/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)/qt6/plugins
carried=()

# carry FOLDER FILE...
carry() {
    mkdir -p "$top/$1"
    cp --dereference "${@:2}" "$top/$1/"
    carried+=("${@:2}")
}

cmake --install "$build" --prefix "$top" --strip >/dev/null
install -m 755 "$here/coppice" "$top/"
install -m 644 "$here/fonts.conf" "$top/share/"
printf '[Paths]\nPrefix = ..\nPlugins = plugins\nTranslations = share/qt-translations\n' >"$top/bin/qt.conf"

carry plugins/platforms "$qt_plugins"/platforms/libq{xcb,offscreen}.so
carry plugins/platforminputcontexts "$qt_plugins"/platforminputcontexts/lib{compose,ibus}platforminputcontextplugin.so
carry plugins/imageformats "$qt_plugins"/imageformats/libq{svg,jpeg}.so
carry plugins/iconengines "$qt_plugins"/iconengines/libqsvgicon.so
carry plugins/sqldrivers "$qt_plugins"/sqldrivers/libqsql{ite,psql,mysql,odbc}.so
carry share/qt-translations /usr/share/qt6/translations/qtbase_*.qm
mapfile -t fonts < <(dpkg-query -L fonts-inter fonts-dejavu-core fonts-droid-fallback fonts-noto-core fonts-wqy-microhei |
    grep -E '/(Inter-|DejaVu|Droid|wqy|NotoSans[A-Za-z]*-(Regular|Bold)\.)[^/]*(ttf|otf|ttc)$')
carry share/fonts "${fonts[@]}"

# The C and C++ run-times are the system's: every Linux has them, and its own libraries need them to be its own.
mapfile -t libraries < <(ldd "$top/bin/coppice" "$top"/plugins/*/*.so | awk '$2 == "=>" { print $3 }' | sort -u |
    grep -vE '/lib(c|m|dl|rt|pthread|resolv|stdc\+\+|gcc_s)\.so')
carry lib "${libraries[@]}"
# An RPATH, unlike a RUNPATH, also serves the libraries' own needs. Those that name a folder of their own lose it.
# shellcheck disable=SC2016
patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$top/bin/coppice"
for library in "$top"/lib/* "$top"/plugins/*/*.so; do
    [[ -z $(patchelf --print-rpath "$library") ]] || patchelf --remove-rpath "$library"
done

# Each carried file's Debian package, with its licence and the version whose source Debian keeps.
mkdir "$top/share/licences"
mapfile -t packages < <(realpath "${carried[@]}" | sed 's|^/usr|*|; s|^/lib|*/lib|' | xargs -d '\n' dpkg-query -S | cut -d: -f1 | sort -u)
for package in "${packages[@]}"; do
    cp "/usr/share/doc/$package/copyright" "$top/share/licences/$package"
done
dpkg-query -W -f='${Package}: Debian source package ${source:Package} ${source:Version}\n' "${packages[@]}" >"$top/share/licences/SOURCES"

tar -C "$work" --owner=0 --group=0 --sort=name -czf "$work/packed" "$name"
mv "$work/packed" "$build/$name.tar.gz"
echo "$build/$name.tar.gz"
