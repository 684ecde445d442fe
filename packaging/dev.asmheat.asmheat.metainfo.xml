<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>dev.asmheat.asmheat</id>
  <name>asmheat</name>
  <summary>See where the time goes in a JMH perfasm log</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <developer id="dev.asmheat">
    <name>The asmheat developers</name>
  </developer>
  <description>
    <p>
      A viewer for the annotated hot assembly that the perfasm profiler of JMH prints. It shows the heat of each
      instruction, block and loop, compares two forks or runs, and exports images and pages to share.
    </p>
  </description>
  <!-- AppStream requires a home page, and the project has none yet: this name is reserved, and leads nowhere. -->
  <url type="homepage">https://asmheat.example/</url>
  <launchable type="desktop-id">asmheat.desktop</launchable>
  <provides>
    <binary>asmheat</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
