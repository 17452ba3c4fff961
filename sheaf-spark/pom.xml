<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sheaf</groupId>
    <artifactId>sheaf-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>sheaf-spark</artifactId>
  <name>Sheaf for Spark</name>
  <description>Sheaf's plug-in and data source for Apache Spark 3.5 and 4, in one self-contained jar.</description>

  <properties>
    <module.name>dev.sheaf.spark</module.name>
  </properties>

  <dependencies>
    <!-- Optional, so that users fetch the one jar: it holds sheaf-sql and all below it. -->
    <dependency>
      <groupId>dev.sheaf</groupId>
      <artifactId>sheaf-sql</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>sheaf-spark</finalName>
    <plugins>
      <!-- The entry points must load on Java 8: see JavaVersion. They are compiled and checked with the rest, and then again. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>entry-points</id>
            <phase>compile</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release combine.self="override"/>
              <source>8</source>
              <target>8</target>
              <proc>none</proc>
              <implicit>none</implicit>
              <!-- Counts every one as stale. -->
              <useIncrementalCompilation>false</useIncrementalCompilation>
              <staleMillis>-2147483648</staleMillis>
              <includes>
                <include>**/JavaVersion.java</include>
                <include>**/SheafCacheSerializer.java</include>
                <include>**/SheafCodec.java</include>
                <include>**/SheafEncoders.java</include>
                <include>**/SheafFiles.java</include>
                <include>**/SheafPlugin.java</include>
                <include>**/SheafSerializer.java</include>
                <include>**/SheafSource.java</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The shaded jar replaces this one, and must not be shaded again by the next build. -->
          <forceCreation>true</forceCreation>
        </configuration>
        <executions>
          <!-- For the modules of this build that have sheaf-sql on their class path themselves. -->
          <execution>
            <id>unshaded</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>unshaded</classifier>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <exclude>org.jspecify:jspecify</exclude>
                  <!-- Spark has its own copies, and their native code cannot be relocated. -->
                  <exclude>at.yawk.lz4:lz4-java</exclude>
                  <exclude>com.github.luben:zstd-jni</exclude>
                  <exclude>com.ning:compress-lzf</exclude>
                  <exclude>org.xerial.snappy:snappy-java</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/LICENSE</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Automatic-Module-Name>${module.name}</Automatic-Module-Name>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/LICENSE</resource>
                  <file>${project.basedir}/../LICENSE</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/licenses/asm.txt</resource>
                  <file>${project.basedir}/src/main/licenses/asm.txt</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/licenses/antlr.txt</resource>
                  <file>${project.basedir}/src/main/licenses/antlr.txt</file>
                </transformer>
              </transformers>
              <relocations>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>dev.sheaf.shaded.asm</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.antlr.v4.runtime</pattern>
                  <shadedPattern>dev.sheaf.shaded.antlr</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
