<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.samerows</groupId>
    <artifactId>samerows-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>samerows-manual</artifactId>
  <name>samerows manual</name>
  <description>Tests that run the examples of the README and docs/.</description>

  <properties>
    <module.name>dev.samerows.manual</module.name>
    <japicmp.skip>true</japicmp.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <test.jvm.flags>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${chronicle.jvm.flags}</test.jvm.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.samerows</groupId>
      <artifactId>samerows-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.samerows</groupId>
      <artifactId>samerows-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.samerows</groupId>
      <artifactId>samerows-bench</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Enough of Spark to compile against. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql-api_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>org.apache.logging.log4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Examples name their files by relative paths. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <workingDirectory>${project.build.directory}/workspace</workingDirectory>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <systemPropertyVariables>
            <samerows.root>${project.basedir}/..</samerows.root>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
