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

  <artifactId>samerows-bench</artifactId>
  <name>samerows bench</name>
  <description>JMH suites and whole-process measurements.</description>

  <properties>
    <module.name>dev.samerows.bench</module.name>
    <japicmp.skip>true</japicmp.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <jmh.version>1.37</jmh.version>
    <!-- JMH's own arguments: mvn -pl bench jmh -Djmh.args="Scan -f 3" -->
    <jmh.args/>
    <maven.install.skip>true</maven.install.skip>
    <!-- The tests look for leftovers in the temporary folder, so they need one of their own. -->
    <test.jvm.flags>-Djava.io.tmpdir="${project.build.testOutputDirectory}"</test.jvm.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.samerows</groupId>
      <artifactId>samerows-rewards</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.samerows</groupId>
      <artifactId>samerows-evaluation</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.samerows</groupId>
      <artifactId>samerows-fixtures</artifactId>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>class-path-for-run</id>
            <phase>process-classes</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/class-path</outputFile>
              <regenerateFile>true</regenerateFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <executions>
          <execution>
            <id>jmh</id>
            <phase>jmh</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <workingDirectory>${project.basedir}/..</workingDirectory>
              <commandlineArgs>-classpath %classpath dev.samerows.bench.jmh.RunSuites ${jmh.args}</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
