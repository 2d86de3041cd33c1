<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>@ID@</id>
  <name>Tickmark</name>
  <summary>Watch Claude Code work through a live checklist</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Tickmark authors</developer_name>
  <description>
    <p>
      Choose a folder and say what you want. Tickmark runs Claude Code there and shows its plan as a
      live checklist. Each tick shows what was done, and can be taken back.
    </p>
    <p>It needs a Claude subscription or an API key.</p>
  </description>
  <launchable type="desktop-id">@ID@.desktop</launchable>
  <provides>
    <binary>tickmark</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" date="@DATE@"/>
  </releases>
</component>
