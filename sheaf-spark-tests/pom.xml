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

  <artifactId>sheaf-spark-tests</artifactId>
  <packaging>pom</packaging>
  <description>
    Tests of sheaf-spark.jar. Each child module compiles and runs the sources under src/test on one
    Spark release.
  </description>

  <modules>
    <module>spark-4</module>
    <module>spark-3</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <shared.tests>${project.basedir}/../src/test</shared.tests>
    <sheaf.jar>${project.basedir}/../../sheaf-spark/target/sheaf-spark.jar</sheaf.jar>
    <spark.3.options/>
    <scala.binary.version>2.13</scala.binary.version>
  </properties>

  <dependencies>
    <!-- These four only order the build and serve the compiler: the tests run on the shaded jar. -->
    <dependency>
      <groupId>dev.sheaf</groupId>
      <artifactId>sheaf-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.sheaf</groupId>
      <artifactId>sheaf-sql</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.sheaf</groupId>
      <artifactId>sheaf-store</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.sheaf</groupId>
      <artifactId>sheaf-core</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.binary.version}</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-mllib-local_${scala.binary.version}</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-streaming_${scala.binary.version}</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
      <version>4.36.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-stdlib</artifactId>
      <version>2.2.21</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <!-- Not the licence, or these modules would have jars of their own on the class path. -->
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
    </resources>

    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>build-helper-maven-plugin</artifactId>
          <version>3.6.2</version>
          <executions>
            <execution>
              <goals>
                <goal>add-test-source</goal>
                <goal>add-test-resource</goal>
              </goals>
              <configuration>
                <sources>
                  <source>${shared.tests}/java</source>
                  <source>${project.basedir}/../../examples</source>
                </sources>
                <resources>
                  <resource>
                    <directory>${shared.tests}/resources</directory>
                  </resource>
                </resources>
              </configuration>
            </execution>
          </executions>
        </plugin>

        <plugin>
          <groupId>net.alchim31.maven</groupId>
          <artifactId>scala-maven-plugin</artifactId>
          <version>4.9.5</version>
          <executions>
            <!-- Before javac, because the Java tests use the Scala fixtures. -->
            <execution>
              <phase>process-test-resources</phase>
              <goals>
                <goal>testCompile</goal>
              </goals>
              <configuration>
                <scalaVersion>${scala.version}</scalaVersion>
                <testSourceDir>${shared.tests}/scala</testSourceDir>
                <!-- Incremental mode would first build a compiler bridge, and would compile the Java too. -->
                <recompileMode>all</recompileMode>
                <sendJavaToScalac>false</sendJavaToScalac>
                <checkMultipleScalaVersions>false</checkMultipleScalaVersions>
                <args>
                  <!-- The sources serve 2.12 too, so they use names that 2.13 deprecates. -->
                  <arg>-Wconf:cat=deprecation:s</arg>
                </args>
                <jvmArgs>
                  <jvmArg>-XX:TieredStopAtLevel=1</jvmArg>
                </jvmArgs>
              </configuration>
            </execution>
          </executions>
        </plugin>

        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <configuration>
            <skipIfEmpty>true</skipIfEmpty>
          </configuration>
        </plugin>

        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <configuration>
            <!-- Spark starts far sooner without the optimizing compiler. The stack is set for the depth tests. -->
            <argLine>-Xmx1g -Xss1m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 ${spark.jvm.options} ${spark.3.options}</argLine>
            <classpathDependencyExcludes>
              <exclude>dev.sheaf:sheaf-spark</exclude>
              <exclude>dev.sheaf:sheaf-sql</exclude>
              <exclude>dev.sheaf:sheaf-store</exclude>
              <exclude>dev.sheaf:sheaf-core</exclude>
              <exclude>org.jspecify:jspecify</exclude>
            </classpathDependencyExcludes>
            <additionalClasspathElements>
              <element>${sheaf.jar}</element>
            </additionalClasspathElements>
            <environmentVariables>
              <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
              <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
            </environmentVariables>
            <systemPropertyVariables>
              <expected.spark.version>${spark.version}</expected.spark.version>
              <expected.scala.version>${scala.version}</expected.scala.version>
              <junit.jupiter.execution.timeout.default>3m</junit.jupiter.execution.timeout.default>
            </systemPropertyVariables>
            <failIfNoTests>true</failIfNoTests>
          </configuration>
          <executions>
            <execution>
              <goals>
                <goal>integration-test</goal>
                <goal>verify</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
