<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sheaf</groupId>
    <artifactId>sheaf-spark-tests</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>sheaf-spark-tests-3</artifactId>
  <description>The shared tests on Spark 3.5 and Scala 2.12.</description>

  <properties>
    <spark.version>3.5.10</spark.version>
    <!-- Only Spark 3 needs this package, which JDK 24 no longer has. -->
    <spark.3.options>--add-opens=java.base/sun.security.action=ALL-UNNAMED</spark.3.options>
    <scala.binary.version>2.12</scala.binary.version>
    <scala.version>2.12.18</scala.version>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>net.alchim31.maven</groupId>
        <artifactId>scala-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <!-- Without Error Prone, which checks the same sources in spark-4. -->
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs combine.self="override">
                <arg>-Xlint:all,-processing,-serial,-path,-classfile,-options</arg>
                <arg>-proc:none</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- For EcosystemIT. All of these libraries have a build for this line of Spark. -->
    <profile>
      <id>ecosystem</id>
      <activation>
        <property>
          <name>ecosystem</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-mllib_2.12</artifactId>
          <version>${spark.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>io.delta</groupId>
          <artifactId>delta-spark_2.12</artifactId>
          <version>3.3.2</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.apache.iceberg</groupId>
          <artifactId>iceberg-spark-runtime-3.5_2.12</artifactId>
          <version>1.10.1</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-hive_2.12</artifactId>
          <version>${spark.version}</version>
          <scope>test</scope>
          <!-- Hudi needs Hive, whose Gson is too old for the other tests. -->
          <exclusions>
            <exclusion>
              <groupId>com.google.code.gson</groupId>
              <artifactId>gson</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>org.apache.hudi</groupId>
          <artifactId>hudi-spark3.5-bundle_2.12</artifactId>
          <version>1.0.2</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.apache.sedona</groupId>
          <artifactId>sedona-spark-shaded-3.5_2.12</artifactId>
          <version>1.8.0</version>
          <scope>test</scope>
        </dependency>
        <!-- Spark's version, in place of an older one that these libraries bring. -->
        <dependency>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>jackson-core</artifactId>
          <version>2.15.2</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>ecosystem</id>
                <goals>
                  <goal>add-test-source</goal>
                </goals>
                <configuration>
                  <sources>
                    <source>src/ecosystem/java</source>
                  </sources>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
