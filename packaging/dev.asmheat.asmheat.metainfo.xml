<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>dev.asmheat.asmheat</id>
  <name>asmheat</name>
  <summary>See why Java code is slow</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <developer id="dev.asmheat">
    <name>The asmheat developers</name>
  </developer>
  <description>
    <p>
      It records a JMH benchmark or a Java program, and says where the time goes and why. It shows the hot assembly,
      explains what changed between two runs, and exports images and pages to share.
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
