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

  <artifactId>sheaf-cli</artifactId>
  <name>Sheaf Command Line</name>
  <description>The commands of the sheaf program.</description>

  <properties>
    <module.name>dev.sheaf.cli</module.name>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.sheaf</groupId>
      <artifactId>sheaf-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.sheaf</groupId>
      <artifactId>sheaf-store</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.sheaf</groupId>
      <artifactId>sheaf-sql</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.sheaf</groupId>
      <artifactId>sheaf-spark</artifactId>
      <version>${project.version}</version>
      <classifier>unshaded</classifier>
    </dependency>
    <dependency>
      <groupId>dev.sheaf</groupId>
      <artifactId>sheaf-tune</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-util</artifactId>
      <version>9.9.1</version>
    </dependency>
    <dependency>
      <groupId>io.trino.tpch</groupId>
      <artifactId>tpch</artifactId>
      <version>1.2</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>sheaf-cli</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <id>launcher-options</id>
            <phase>process-resources</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <resources>
                <resource>
                  <directory>src/main/launcher</directory>
                  <includes>
                    <include>jvm.options</include>
                  </includes>
                  <filtering>true</filtering>
                </resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>launcher-classpath</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <!-- These come from the jar that users deploy. -->
              <excludeArtifactIds>sheaf-core,sheaf-store,sheaf-sql,sheaf-spark</excludeArtifactIds>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${spark.jvm.options} -Xmx2g -XX:TieredStopAtLevel=1</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
