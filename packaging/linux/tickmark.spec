# The program arrives built and stripped, so rpmbuild only wraps it.
%global debug_package %{nil}
%global __os_install_post %{nil}
%global _build_id_links none
%global _binary_payload w6.xzdio

Name: tickmark
Version: @VERSION@
Release: @BUILD@
Summary: Watch Claude Code work through a live checklist
License: MIT
# rpmbuild finds the linked libraries. These are loaded while the app runs, and
# are named by file because Fedora and openSUSE name their packages differently.
Requires: libXcursor.so.1()(64bit), libXi.so.6()(64bit), libXinerama.so.1()(64bit)
Requires: libXrandr.so.2()(64bit), libXrender.so.1()(64bit), libXxf86vm.so.1()(64bit)
Requires: ca-certificates, xdg-utils
Recommends: xdg-desktop-portal

%description
Choose a folder and say what you want. Tickmark runs Claude Code there and
shows its plan as a live checklist. Each tick shows what was done, and can be
taken back.

%install
cp -a "%{tree}/usr" "%{buildroot}/"
# A pattern in the list below would match nothing if the checkout's path held a space.
find "%{tree}/usr/share/icons" -type f -printf '/usr/share/icons/%%P\n' >icons

%files -f icons
/usr/bin/tickmark
/usr/share/applications/@ID@.desktop
/usr/share/metainfo/@ID@.metainfo.xml
%license /usr/share/doc/tickmark
