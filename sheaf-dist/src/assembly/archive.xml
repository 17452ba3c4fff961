<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>../sheaf-cli/src/main/launcher/sheaf</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../sheaf-cli/target/jvm.options</source>
    </file>
    <file>
      <source>../sheaf-spark/target/sheaf-spark.jar</source>
    </file>
    <file>
      <source>target/generated-sources/license/THIRD-PARTY.txt</source>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>*.md</include>
        <include>LICENSE</include>
        <include>docs/**</include>
        <include>examples/**</include>
      </includes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <!-- These four are inside sheaf-spark.jar. -->
        <exclude>dev.sheaf:sheaf-core</exclude>
        <exclude>dev.sheaf:sheaf-store</exclude>
        <exclude>dev.sheaf:sheaf-sql</exclude>
        <exclude>dev.sheaf:sheaf-spark:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
