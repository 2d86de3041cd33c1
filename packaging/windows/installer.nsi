; Installs Tickmark for one person, with no administrator. /S makes it silent.

; A 64-bit installer runs in a Wine with no 32-bit half, but not every NSIS can make one.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\@ID@"
; Windows finds the name and icon for the app's notifications here.
!define NOTIFIER_KEY "Software\Classes\AppUserModelId\Tickmark"

Name Tickmark
OutFile "Tickmark-@VERSION@-windows-amd64-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Tickmark"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "Tickmark @VERSION@"

VIProductVersion "@VERSION@.@BUILD@"
VIAddVersionKey ProductName Tickmark
VIAddVersionKey ProductVersion "@VERSION@"
VIAddVersionKey FileVersion "@VERSION@"
VIAddVersionKey FileDescription "Tickmark Setup"
VIAddVersionKey LegalCopyright "The Tickmark authors"

!define MUI_ICON tickmark.ico
!define MUI_UNICON tickmark.ico
!define MUI_WELCOMEPAGE_TEXT "This installs Tickmark for you alone, and adds it to the Start menu.$\n$\nIf you already have Tickmark, your history is kept."
!define MUI_FINISHPAGE_RUN "$INSTDIR\tickmark.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Open Tickmark"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Tickmark. Your files and your history of jobs are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing. It is never ended from here,
; since it may be in the middle of a job.
!macro WaitUntilClosed
  ${DoWhile} ${FileExists} "$INSTDIR\tickmark.exe"
    ClearErrors
    FileOpen $0 "$INSTDIR\tickmark.exe" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Tickmark is open. Quit it, then choose Retry." /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "Tickmark needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro WaitUntilClosed
  SetOutPath "$INSTDIR"
  File Tickmark\tickmark.exe
  File Tickmark\LICENSE.txt
  File Tickmark\THIRD-PARTY-NOTICES.txt
  File tickmark.png
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Tickmark.lnk" "$INSTDIR\tickmark.exe"

  WriteRegStr HKCU "${NOTIFIER_KEY}" DisplayName Tickmark
  WriteRegStr HKCU "${NOTIFIER_KEY}" IconUri "$INSTDIR\tickmark.png"

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Tickmark
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "@VERSION@"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\tickmark.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Tickmark authors"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

; Only what was installed is deleted, by name. The history is in another folder.
Section Uninstall
  !insertmacro WaitUntilClosed
  DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" Tickmark
  Delete "$SMPROGRAMS\Tickmark.lnk"
  Delete "$INSTDIR\tickmark.exe"
  Delete "$INSTDIR\tickmark.png"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${NOTIFIER_KEY}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
