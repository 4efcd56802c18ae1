<?xml version="1.0" encoding="UTF-8"?>
<!-- Gives Maven the phase "jmh", for mvn -pl bench jmh. ../../../maven.config loads this file. -->
<component-set>
  <components>
    <!-- Maven misses the lifecycle below unless its class is also named under another role. -->
    <component>
      <role>java.lang.Object</role>
      <role-hint>jmh-lifecycle-class</role-hint>
      <implementation>org.apache.maven.lifecycle.Lifecycle</implementation>
    </component>
    <component>
      <role>org.apache.maven.lifecycle.Lifecycle</role>
      <role-hint>jmh</role-hint>
      <implementation>org.apache.maven.lifecycle.Lifecycle</implementation>
      <configuration>
        <id>jmh</id>
        <phases>
          <phase>jmh</phase>
        </phases>
      </configuration>
    </component>
  </components>
</component-set>
